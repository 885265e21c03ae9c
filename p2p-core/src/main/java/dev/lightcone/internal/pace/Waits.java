package dev.lightcone.internal.pace;

import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;

/** Whom this peer waits for, and how well it keeps up, as of its last step. */
public final class Waits {

    private static final int LEAST_SAMPLES = 4;

    private final Time time;
    private final long tickNs;
    private long blockers;
    private long awaited;
    private int ticksBehind;
    private long keptUpNs;
    private int lagTicks;
    private int leastTicks = Integer.MAX_VALUE;
    private int samples;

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

    /**
     * Returns by how many ticks every recent one has waited for the network. The game then runs smoothly, only later,
     * so that is input delay and no stall.
     */
    public int lagTicks() {
        return lagTicks;
    }

    /** Called once per tick of the clock. The lag rises only after a whole window, and falls at once. */
    public void sampleLag() {
        leastTicks = Math.min(leastTicks, isStalled() ? ticksBehind : 0);
        lagTicks = Math.min(lagTicks, leastTicks);
        if (++samples >= Math.max(LEAST_SAMPLES, Timings.STEADY_LAG_NS / tickNs)) {
            lagTicks = leastTicks;
            leastTicks = Integer.MAX_VALUE;
            samples = 0;
        }
    }

    public boolean hasSlowCpu() {
        return time.pollIntervalNs() > Math.max(2 * tickNs, Time.SECOND / 15) || time.since(keptUpNs) > Time.SECOND;
    }
}
