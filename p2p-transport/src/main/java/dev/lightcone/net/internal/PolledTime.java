package dev.lightcone.net.internal;

/**
 * Time that counts from zero and passes only while somebody polls. A long gap between two polls counts as a short one,
 * so it makes no difference whether the system's clock runs while the machine sleeps.
 */
public final class PolledTime {
    private final long maxStepNs;
    private boolean hasStarted;
    private long lastReadingNs;
    private long timeNs;

    public PolledTime(long maxStepNs) {
        this.maxStepNs = maxStepNs;
    }

    /** Takes a reading of a clock with any origin, and returns the time. */
    public long advanceTo(long readingNs) {
        if (hasStarted) {
            timeNs += Math.max(0, Math.min(maxStepNs, readingNs - lastReadingNs));
        }
        hasStarted = true;
        lastReadingNs = readingNs;
        return timeNs;
    }
}
