package dev.lightcone.internal.time;

import java.time.Duration;

/**
 * The time that this peer has been awake. A long gap between polls counts as a short one, so that a peer's own pause
 * runs out none of its timers and is never another's lateness.
 */
public final class Time {
    public static final long MS = 1_000_000;
    public static final long SECOND = 1000 * MS;

    /** Earlier than any reading, by more than any timeout. */
    public static final long NEVER = -1L << 60;

    private long realNs;
    private long nowNs;
    private long elapsedNs;
    private long sleptNs;
    private long totalSleptNs;
    private long wokeNs = NEVER;
    private long pollIntervalNs;

    public Time(long realNs) {
        this.realNs = realNs;
    }

    /** Returns the whole ticks that cover a duration of the rules. */
    public static int ticksIn(Duration duration, int tickRate) {
        return (int) ((duration.toMillis() * tickRate + 999) / 1000);
    }

    /** Called once per poll. */
    public void advanceTo(long newRealNs) {
        long gapNs = Math.max(0, newRealNs - realNs);
        realNs = newRealNs;
        elapsedNs = gapNs > Timings.FREEZE_NS ? Timings.FREEZE_COUNTS_AS_NS : gapNs;
        sleptNs = gapNs - elapsedNs;
        nowNs += elapsedNs;
        totalSleptNs += sleptNs;
        wokeNs = sleptNs > 0 ? nowNs : wokeNs;
        pollIntervalNs += (elapsedNs - pollIntervalNs) >> 4;
    }

    public long nowNs() {
        return nowNs;
    }

    public long since(long thenNs) {
        return nowNs - thenNs;
    }

    /** Returns the time counted since the last poll. */
    public long elapsedNs() {
        return elapsedNs;
    }

    /** Returns the time not counted since the last poll. */
    public long sleptNs() {
        return sleptNs;
    }

    /** Returns the recent mean time between polls. */
    public long pollIntervalNs() {
        return pollIntervalNs;
    }

    /** Returns all the time that was not counted. */
    public long totalSleptNs() {
        return totalSleptNs;
    }
    /** Returns the time since the last freeze. */
    public long awakeNs() {
        return since(wokeNs);
    }
    /** Returns what the machine's clock showed when this poll began. */
    public long realNs() {
        return realNs;
    }
}
