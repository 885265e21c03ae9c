package dev.lightcone.internal.remote;

import dev.lightcone.internal.time.Time;

/**
 * A burst of three frames' worth of fragments, which measures the line. That carries at least as many in a frame as have
 * arrived in one, and no more if the burst arrives spread over several.
 */
final class Train {
    static final long FRAME_NS = Time.SECOND / 60;

    private static final int FRAMES = 3;

    private final Flight flight;
    private final long sentNs;
    private final long end;
    private long headNs = Time.NEVER;
    private long spreadNs;
    private long countedNs;
    private long deliveredBefore;
    private double perSecond;

    /** The flight's newest fragments have just been sent as the train. */
    Train(Flight flight, long nowNs) {
        this.flight = flight;
        sentNs = nowNs;
        end = flight.sent();
        deliveredBefore = flight.delivered();
    }

    static double fragments(double perSecond) {
        return Math.ceil(perSecond * FRAMES * FRAME_NS / Time.SECOND);
    }

    /** Takes the flight's newest round trip, and returns whether that was spent waiting behind the train's own head. */
    boolean onSample() {
        long nowNs = flight.sampledNs();
        if (flight.sampleSentNs() != sentNs) {
            deliveredBefore = flight.delivered();
            return false;
        }
        if (headNs == Time.NEVER) {
            headNs = nowNs;
            countedNs = nowNs - flight.gapNs();
        }
        spreadNs = nowNs - headNs;
        long spanNs = nowNs - countedNs;
        // One is left out, since it may have been all but through before.
        double arrived = flight.delivered() - deliveredBefore - 1.0;
        perSecond = Math.max(perSecond, arrived * Time.SECOND / Math.max(spanNs, FRAME_NS));
        if (spanNs >= FRAME_NS * 3 / 4) {
            countedNs = nowNs;
            deliveredBefore = flight.delivered();
        }
        return spreadNs > 0;
    }

    boolean hasPassed() {
        return flight.passed() >= end || flight.sampleSentNs() > sentNs;
    }

    boolean hasFilledTheLine(long jitterNs) {
        return spreadNs > FRAME_NS * 3 / 2 + 2 * jitterNs;
    }

    /** Returns the fragments per second that the line has been seen to carry. */
    double perSecond() {
        return perSecond;
    }
}
