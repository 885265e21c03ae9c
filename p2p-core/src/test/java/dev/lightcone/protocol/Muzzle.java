package dev.lightcone.protocol;

import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import dev.lightcone.internal.simulation.FrameCursor;
import dev.lightcone.internal.simulation.Wiretap;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Loses a peer's packets from the first that carries a kind of log entry, as if the peer had died just then. */
final class Muzzle implements Wiretap {
    private final FrameCursor frames = new FrameCursor();
    private final FrameCursor entries = new FrameCursor();
    private final Table<?> table;
    private final int seat;
    private final int template;
    private boolean isOn;

    private Muzzle(Table<?> table, int seat, int template) {
        this.table = table;
        this.seat = seat;
        this.template = template;
    }

    static Muzzle before(Table<?> table, int seat, int template) {
        Muzzle muzzle = new Muzzle(table, seat, template);
        table.network.fabric().setWiretap(muzzle);
        return muzzle;
    }

    boolean isOn() {
        return isOn;
    }

    @Override
    public void onSent(int from, int to, DirectBuffer packet, int length) {
        if (!isOn && from == table.peer(seat).address() && carriesEntry(packet, length)) {
            isOn = true;
            table.peers.forEach(other -> table.network.cut(table.peer(seat), other));
        }
    }

    private boolean carriesEntry(DirectBuffer packet, int length) {
        UnsafeBuffer log = new UnsafeBuffer(0, 0);
        for (frames.wrap(packet, 0, length); frames.next(); ) {
            if (frames.template() == SegmentDecoder.TEMPLATE_ID) {
                frames.read(new SegmentDecoder()).wrapEntries(log);
                for (entries.wrap(log, 0, log.capacity()); entries.next(); ) {
                    if (entries.template() == template) {
                        return true;
                    }
                }
            }
        }
        return false;
    }
}
