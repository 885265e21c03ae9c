package dev.lightcone.net.internal.mesh;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

/** Spaces out the attempts at something: often at first, then ever more rarely the longer it has been failing. */
final class Backoff {
    private static final long LEAST_INTERVAL_NS = MILLISECONDS.toNanos(100);

    private final int divisor;
    private final long mostIntervalNs;
    private boolean isRunning;
    private long startNs;
    private long nextNs;
    private int attempts;

    /** Waits for the time spent so far, divided by {@code divisor}. */
    Backoff(int divisor, long mostIntervalNs) {
        this.divisor = divisor;
        this.mostIntervalNs = mostIntervalNs;
    }

    /** Makes the first attempt due now, unless it is already running. */
    void start(long nowNs) {
        if (!isRunning) {
            isRunning = true;
            startNs = nowNs;
            nextNs = nowNs;
        }
    }

    void stop() {
        isRunning = false;
    }

    boolean isRunning() {
        return isRunning;
    }

    boolean isDue(long nowNs) {
        return isRunning && nowNs >= nextNs;
    }

    long elapsedNs(long nowNs) {
        return nowNs - startNs;
    }

    int attempts() {
        return attempts;
    }

    void onAttempt(long nowNs) {
        attempts++;
        nextNs = nowNs + Math.max(LEAST_INTERVAL_NS, Math.min(mostIntervalNs, elapsedNs(nowNs) / divisor));
    }
}
