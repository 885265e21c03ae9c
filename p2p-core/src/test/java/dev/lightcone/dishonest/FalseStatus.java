package dev.lightcone.dishonest;

import dev.lightcone.internal.codecs.wire.StatusEncoder;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.samples.misbehave.Draft;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Tells each peer, for a while, another tip, other flags, or a false clock or acknowledgement. */
final class FalseStatus implements Lie {
    private final Map<Integer, Consumer<StatusEncoder>> bySeat = new HashMap<>();

    @Override
    public void tell(Insider me) {
        bySeat.clear();
        for (Remote peer : me.dice.chance(0.5) ? me.somePeers() : List.<Remote>of()) {
            int tag = Inventions.tag(me);
            long number = Inventions.around(me.dice, 1000);
            byte flags = (byte) me.dice.bits();
            List<Consumer<StatusEncoder>> changes = List.of(
                    status -> status.tip(tag),
                    status -> status.tip(tag),
                    status -> status.buffer().putByte(status.offset() + StatusEncoder.flagsEncodingOffset(), flags),
                    status -> status.ackPosition(number),
                    status -> status.clockNs(number));
            bySeat.put(peer.seat(), me.dice.oneOf(changes));
        }
    }

    @Override
    public void onSend(Insider me, Remote to, Draft packet) {
        if (packet.hasStatus() && bySeat.containsKey(to.seat())) {
            bySeat.get(to.seat()).accept(new StatusEncoder().wrap(packet.bytes(), Wire.TAG_LENGTH));
        }
    }
}
