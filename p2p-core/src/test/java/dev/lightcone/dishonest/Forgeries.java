package dev.lightcone.dishonest;

import dev.lightcone.Profile;
import dev.lightcone.internal.codecs.wire.AskHistoryEncoder;
import dev.lightcone.internal.codecs.wire.PauseEncoder;
import dev.lightcone.internal.codecs.wire.StanceEncoder;
import dev.lightcone.internal.codecs.wire.TwoVotesEncoder;
import dev.lightcone.internal.codecs.wire.VotesDecoder;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.roster.Stint;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.verdict.Applicants;
import dev.lightcone.internal.verdict.VoteCodec;
import dev.lightcone.internal.vote.Statement;
import dev.lightcone.internal.vote.Votes;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Makes up the messages around the vote: pauses, proofs, stances, and requests for a history or a seat. */
final class Forgeries implements Lie {
    private final List<Message> heardVotes = new ArrayList<>();

    /** Returns a pause in any seat's name, with the insider's signature. */
    static Message pause(Insider me, int seat, long tick, int millis, int usedMillis) {
        Stint stint =
                seat < me.roster().owners().length ? me.roster().spell(seat).stint() : null;
        int tag = stint == null ? 0 : stint.tag();
        Hash statement =
                me.notary().statement(PauseEncoder.TEMPLATE_ID, Hash.ZERO, seat, tag, tick, millis, usedMillis);
        PauseEncoder out = Message.start(new PauseEncoder())
                .seat((short) seat)
                .tick(tick)
                .millis(millis)
                .usedMillis(usedMillis)
                .stint(tag);
        return Message.of(out.putSignature(me.notary().sign(statement), 0, Signer.SIGNATURE_LENGTH));
    }

    @Override
    public void onHeard(Insider me, Remote from, Message message) {
        if (message.templateId() == VotesDecoder.TEMPLATE_ID) {
            heardVotes.add(message);
        }
    }

    @Override
    public void tell(Insider me) {
        List<Function<Insider, Message>> kinds = List.of(
                Forgeries::anyPause,
                Forgeries::anyPause,
                this::proof,
                Forgeries::stance,
                Forgeries::askHistory,
                it -> Applicants.application(it.notary(), Profile.named("another")));
        Function<Insider, Message> kind = me.dice.oneOf(kinds);
        me.somePeers().forEach(peer -> me.send(peer, kind.apply(me)));
    }

    private static Message anyPause(Insider me) {
        int seat = me.dice.chance(0.6) ? me.seat() : me.dice.oneOf(me.peers()).seat();
        int millis = me.dice.oneOf(0, 1, 300, 2000, Integer.MAX_VALUE);
        return pause(
                me,
                seat,
                Inventions.around(me.dice, me.tick()),
                millis,
                me.dice.oneOf(0, 0, 0, Integer.MIN_VALUE, 1000));
    }

    /** Sets a true vote of another against a second true one, or against one that the insider has signed for it. */
    private Message proof(Insider me) {
        int victim = me.dice.oneOf(me.peers()).seat();
        Votes<Verdict> own = me.vote(me.roster(), Statement.Kind.CONFIRM, 0, Inventions.proposal(me, me.roster()));
        Message forged = VoteCodec.write(
                me.roster().hash(),
                new Votes<>(own.statement(), Map.of(victim, own.signatures().get(me.seat()))));
        byte[] first = (heardVotes.isEmpty() ? forged : me.dice.oneOf(heardVotes)).array();
        byte[] second = (heardVotes.isEmpty() || me.dice.chance(0.5) ? forged : me.dice.oneOf(heardVotes)).array();
        TwoVotesEncoder out = Message.start(new TwoVotesEncoder())
                .putParent(Inventions.ancestor(me).hash().bytes(), 0, Wire.HASH_LENGTH);
        return Message.of(out.putFirst(first, 0, first.length).putSecond(second, 0, second.length));
    }

    private static Message stance(Insider me) {
        StanceEncoder out =
                Message.start(new StanceEncoder()).own(Inventions.tag(me)).rival(Inventions.tag(me));
        out.concedes(Wire.flag(me.dice.chance(0.5))).insists(Wire.flag(me.dice.chance(0.5)));
        return Message.of(out.sleptMillis(me.dice.oneOf(0, -1, Integer.MAX_VALUE)));
    }

    private static Message askHistory(Insider me) {
        int count = me.dice.oneOf(0, 1, 254);
        AskHistoryEncoder out = Message.start(new AskHistoryEncoder());
        AskHistoryEncoder.VerdictsEncoder tags = out.verdictsCount(count);
        IntStream.range(0, count).forEach(unused -> tags.next().tag(Inventions.tag(me)));
        return Message.of(out);
    }
}
