package dev.lightcone.internal.feed;

import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;

/** Tells from a receiver's holes whether its link loses whole ticks in a row. Once may be chance, so it takes two. */
final class Outages {
    private final Time time;
    private long lastEnd;
    private long lastNs = Time.NEVER;
    private long recurredNs = Time.NEVER;

    Outages(Time time) {
        this.time = time;
    }

    /** Takes a hole, which may have been reported before, and the bytes of the newest tick. */
    void onHole(long from, long to, long tickBytes) {
        boolean isTwoTicks = to - from > Math.max(Outflow.PACKET_BYTES, tickBytes * 7 / 4);
        if (isTwoTicks && to != lastEnd) {
            recurredNs = time.since(lastNs) < Timings.OUTAGE_MEMORY_NS ? time.nowNs() : recurredNs;
            lastNs = time.nowNs();
            lastEnd = to;
        }
    }

    boolean areExpected() {
        return time.since(recurredNs) < Timings.OUTAGE_MEMORY_NS;
    }
}
