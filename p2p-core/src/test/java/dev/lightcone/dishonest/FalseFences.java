package dev.lightcone.dishonest;

import dev.lightcone.internal.codecs.wire.AskStintDecoder;
import dev.lightcone.internal.codecs.wire.FencesDecoder;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.verdict.FenceSet;
import dev.lightcone.internal.verdict.StintRequest;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import java.util.HashSet;
import java.util.Set;

/** Signs fences at any tick, or none, for whoever asks to return; and while it is absent, asks without meaning it. */
final class FalseFences implements Lie {
    private final Set<Hash> answered = new HashSet<>();

    /** Returns the insider's fence for the seat that sent this request. */
    static Message fence(Insider me, Message request, long tick) {
        AskStintDecoder in = request.read(new AskStintDecoder());
        FenceSet fences = new FenceSet(
                me.notary(), me.roster(), new StintRequest(in.seat(), in.ticket(), in.wasAway() == Flag.YES, request));
        fences.sign(me.seat(), tick);
        return fences.write(Seats.of(me.seat()));
    }

    @Override
    public void tell(Insider me) {
        if (!Seats.has(me.roster().present(), me.seat()) || me.dice.chance(0.1)) {
            me.somePeers()
                    .forEach(peer -> me.send(
                            peer,
                            StintRequest.sign(
                                            me.notary(), me.roster(), me.seat(), me.dice.below(2), me.dice.chance(0.5))
                                    .signed()));
        }
    }

    @Override
    public void onHeard(Insider me, Remote from, Message message) {
        if (message.templateId() == AskStintDecoder.TEMPLATE_ID && answered.add(Hash.of(message.array()))) {
            me.somePeers().forEach(peer -> me.send(peer, fence(me, message, Inventions.around(me.dice, me.tick()))));
        }
    }

    @Override
    public boolean lets(Insider me, Remote to, Message message) {
        return message.templateId() != FencesDecoder.TEMPLATE_ID || me.dice.chance(0.3);
    }
}
