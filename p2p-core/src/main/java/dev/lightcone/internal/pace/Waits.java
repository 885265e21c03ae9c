package dev.lightcone.internal.pace;

import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;

/** Whom this peer waits for, and how well it keeps up, as of its last step. */
public final class Waits {

    private final Time time;
    private final long tickNs;
    private long blockers;
    private long awaited;
    private int ticksBehind;
    private long keptUpNs;

    public Waits(Time time, long tickNs) {
        this.time = time;
        this.tickNs = tickNs;
        keptUpNs = time.nowNs();
    }

    public void set(long blockingSeats, long awaitedSeats, long dueTicks) {
        blockers = blockingSeats;
        awaited = awaitedSeats;
        ticksBehind = (int) Math.max(0, Math.min(dueTicks, 255));
        if (isStalled() || ticksBehind * tickNs <= Timings.KEEPING_UP_NS) {
            keptUpNs = time.nowNs();
        }
    }

    /** Returns the seats that this peer's next tick waits for. */
    public long blockers() {
        return blockers;
    }

    /** Returns the seats whose commitments this peer's next reveal waits for. */
    public long awaited() {
        return awaited;
    }

    public boolean isStalled() {
        return blockers != 0;
    }

    /** Returns how many due ticks this peer has yet to step for its own actor, up to 255. */
    public int ticksBehind() {
        return ticksBehind;
    }

    public boolean hasSlowCpu() {
        return time.pollIntervalNs() > Math.max(2 * tickNs, Time.SECOND / 15) || time.since(keptUpNs) > Time.SECOND;
    }
}
