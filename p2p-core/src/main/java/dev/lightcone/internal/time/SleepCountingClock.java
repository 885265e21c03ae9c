package dev.lightcone.internal.time;

import org.agrona.concurrent.EpochClock;
import org.agrona.concurrent.NanoClock;

/**
 * A monotonic clock that runs on while the machine sleeps. {@link System#nanoTime} does so on Windows, but stands still
 * on Linux and macOS, where only the time of day shows the gap. So all that reads this clock sees a sleep as a freeze.
 *
 * <p>Setting the time of day forward looks the same, and is taken for a sleep. Setting it back changes nothing.
 */
public final class SleepCountingClock implements NanoClock {
    private final NanoClock monotonic;
    private final EpochClock timeOfDay;
    /** The time of day less the monotonic time, which only a sleep or a correction changes by much. */
    private long offsetNs;

    private long sleptNs;

    public SleepCountingClock(NanoClock monotonic, EpochClock timeOfDay) {
        this.monotonic = monotonic;
        this.timeOfDay = timeOfDay;
        offsetNs = offsetAt(monotonic.nanoTime());
    }

    @Override
    public long nanoTime() {
        long nowNs = monotonic.nanoTime();
        long newOffsetNs = offsetAt(nowNs);
        if (newOffsetNs - offsetNs > Timings.FREEZE_NS) {
            // This thread may merely have been stopped between its two readings.
            nowNs = monotonic.nanoTime();
            newOffsetNs = offsetAt(nowNs);
            sleptNs += Math.max(0, newOffsetNs - offsetNs);
        }
        offsetNs = newOffsetNs;
        return nowNs + sleptNs;
    }

    private long offsetAt(long nowNs) {
        return timeOfDay.time() * Time.MS - nowNs;
    }
}
