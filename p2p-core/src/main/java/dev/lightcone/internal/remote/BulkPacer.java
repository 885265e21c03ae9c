package dev.lightcone.internal.remote;

import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;

/** Lets bulk data through as fast as the link takes it without queueing, since a queue would delay the ticks. */
final class BulkPacer {
    private static final double LEAST_PER_SECOND = 16;
    private static final double MOST_PER_SECOND = 16_000;
    private static final int MOST_PER_POLL = 64;

    private double fragmentsPerSecond = 128;
    private double mostPerSecond = MOST_PER_SECOND;
    private double credit = 4;
    private long baseRoundTripNs = Long.MAX_VALUE;
    private long adjustedNs = Time.NEVER;
    private boolean wasLimiting;

    /** Returns how many fragments may go now. */
    int allowance(Time time, LinkMeter meter) {
        long roundTripNs = meter.roundTripNs();
        if (time.since(adjustedNs) > Math.max(roundTripNs, 50 * Time.MS) && meter.sampledNs() > adjustedNs) {
            adjustedNs = time.nowNs();
            baseRoundTripNs = Math.min(baseRoundTripNs, roundTripNs);
            if (roundTripNs > baseRoundTripNs + Timings.TOLERATED_QUEUE_NS + time.pollIntervalNs()) {
                fragmentsPerSecond = Math.max(LEAST_PER_SECOND, fragmentsPerSecond * 0.7);
                baseRoundTripNs += Time.MS; // The route may simply have become longer.
            } else if (wasLimiting) {
                fragmentsPerSecond = Math.min(mostPerSecond, fragmentsPerSecond * 1.2);
            }
            wasLimiting = false;
        }
        credit = Math.min(MOST_PER_POLL, credit + fragmentsPerSecond * time.elapsedNs() / Time.SECOND);
        return (int) credit;
    }

    void limit(double perSecond) {
        mostPerSecond = Math.min(perSecond, MOST_PER_SECOND);
        fragmentsPerSecond = Math.min(fragmentsPerSecond, mostPerSecond);
    }

    void onSent(int fragments) {
        credit -= fragments;
        wasLimiting |= credit < 1;
    }
}
