package dev.lightcone.internal.vote;

import java.util.function.LongSupplier;

/** How long a voter waits in each round: twice as long as in the last, up to a cap. */
public final class RoundTimer {
    private static final long STOPPED = Long.MIN_VALUE;

    private final LongSupplier firstTimeoutNs;
    private final int mostDoublings;
    private long startedNs = STOPPED;

    public RoundTimer(LongSupplier firstTimeoutNs, int mostDoublings) {
        this.firstTimeoutNs = firstTimeoutNs;
        this.mostDoublings = mostDoublings;
    }

    /** Returns a stopped timer with the same timeouts. */
    RoundTimer another() {
        return new RoundTimer(firstTimeoutNs, mostDoublings);
    }

    boolean isRunning() {
        return startedNs != STOPPED;
    }

    void start(long nowNs) {
        startedNs = nowNs;
    }

    void stop() {
        startedNs = STOPPED;
    }

    boolean hasExpired(int round, long nowNs) {
        return nowNs - startedNs >= firstTimeoutNs.getAsLong() << Math.min(round, mostDoublings);
    }
}
