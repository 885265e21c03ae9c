package dev.lightcone.dishonest;

import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.time.Time;
import dev.lightcone.samples.misbehave.Draft;

/** Now and then sends no log for a while, so that even a calm match has removals and returns to lie about. */
final class Truancy implements Lie {
    private long backNs = Long.MIN_VALUE;

    @Override
    public void tell(Insider me) {
        if (me.nowNs() - 2 * Time.SECOND > backNs && me.dice.chance(0.3)) {
            backNs = me.nowNs() + me.dice.between(500, 2000) * Time.MS;
        }
    }

    @Override
    public void onSend(Insider me, Remote to, Draft packet) {
        if (me.nowNs() < backNs) {
            packet.removeIf(frame -> Draft.isSegmentOf(me.seat(), frame));
        }
    }
}
