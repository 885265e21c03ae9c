package dev.lightcone.internal.remote;

import dev.lightcone.internal.time.Time;

/**
 * Tells a queue of this sender's own making from whatever else lengthens a round trip: only such a queue goes away when
 * the sender slows down, and no sooner than a round trip later.
 *
 * <p>Round trips are compared with the usual one and not the shortest, since polls round them to whole frames and one
 * may be lucky.
 */
final class QueueWatch {
    /** Under a frame, so that a round trip which grows by one is noticed. */
    private static final long TOLERATED_NS = 10 * Time.MS;

    private static final long USUAL_FALL_NS = 150 * Time.MS;
    private static final long USUAL_RISE_NS = Time.SECOND;

    /** A queue is worked off over so many rounds, and one that hasn't moved by then is not this sender's. */
    private static final int DRAIN_ROUNDS = 3;

    private static final long LEAST_ROUND_NS = 100 * Time.MS;

    private final Time time;
    private long usualNs;
    private long latestNs;
    private long noiseNs;
    private long sampledNs = Time.NEVER;
    private boolean isQueued;
    private long queuedSinceNs;
    private long deliveredBefore;
    private double deliveredPerSecond;
    private long levelNs;
    private long levelSinceNs;

    /** Goes by the link's figures until it has its own. */
    QueueWatch(Time time, LinkMeter meter) {
        this.time = time;
        usualNs = meter.roundTripNs();
        latestNs = usualNs;
        noiseNs = meter.jitterNs();
    }

    /**
     * Takes the flight's newest round trip, and returns whether a queue of this sender's has just gone.
     *
     * @param isWithinCapacity whether the line is known to carry the present rate, so that a slow rise is no queue
     * @param graceNs a further delay to put up with
     */
    boolean onSample(Flight flight, boolean isWithinCapacity, long graceNs) {
        boolean hasLasted = isQueued && sampledNs - queuedSinceNs >= roundNs() / 2;
        learn(flight.roundTripNs(), isWithinCapacity && !isQueued);
        if (queueNs() <= toleratedNs() + (isQueued ? 0 : graceNs)) {
            isQueued = false;
            return hasLasted;
        }
        if (!isQueued || Math.abs(latestNs - levelNs) > toleratedNs()) {
            levelNs = latestNs;
            levelSinceNs = time.nowNs();
        }
        if (!isQueued) {
            isQueued = true;
            queuedSinceNs = time.nowNs();
            deliveredBefore = flight.delivered();
        }
        long lastedNs = time.since(queuedSinceNs);
        deliveredPerSecond = lastedNs < roundNs() / 2
                ? Double.POSITIVE_INFINITY
                : (double) (flight.delivered() - deliveredBefore) * Time.SECOND / lastedNs;
        if (time.since(levelSinceNs) > (DRAIN_ROUNDS + 1) * roundNs() + 2 * queueNs()) {
            usualNs = latestNs;
            isQueued = false;
        }
        return false;
    }

    boolean isQueued() {
        return isQueued;
    }

    /** Returns how fast the last queue was served, or infinity if it hasn't lasted long enough to tell. */
    double deliveredPerSecond() {
        return deliveredPerSecond;
    }

    /** Returns the share of the line to leave free, for the queue to go away. */
    double drainShare() {
        return Math.min(0.5, (double) queueNs() / (DRAIN_ROUNDS * roundNs()));
    }

    /** Returns the time in which a change of rate shows. */
    long roundNs() {
        return Math.max(usualNs, LEAST_ROUND_NS);
    }

    /** Returns a round trip that is plainly too long. */
    long longestNs() {
        return usualNs + 2 * toleratedNs();
    }

    private void learn(long roundTripNs, boolean mayRise) {
        if (sampledNs == Time.NEVER) {
            usualNs = roundTripNs;
        } else {
            long errorNs = Math.min(roundTripNs - usualNs, mayRise ? toleratedNs() : 0);
            double share = (double) time.since(sampledNs) / (errorNs < 0 ? USUAL_FALL_NS : USUAL_RISE_NS);
            usualNs += (long) (errorNs * Math.min(share, 0.25));
            noiseNs += (Math.min(Math.abs(roundTripNs - latestNs), toleratedNs()) - noiseNs) / 16;
        }
        latestNs = roundTripNs;
        sampledNs = time.nowNs();
    }

    private long queueNs() {
        return latestNs - usualNs;
    }

    private long toleratedNs() {
        return TOLERATED_NS + noiseNs * 3 / 2;
    }
}
