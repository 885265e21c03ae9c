package dev.lightcone.internal.remote;

import dev.lightcone.internal.time.Time;

/** Tells the losses of a line that is given too much from those that it has anyway, by their rise. */
final class LossWatch {
    private static final int SAMPLE_FRAGMENTS = 64;
    private static final double TOLERATED_RISE = 0.02;
    private static final double DEVIATIONS = 3;
    private static final double UNKNOWN = -1;
    private static final double MOST_FIRST_SHARE = 0.25;

    /** A full line still delivers something in each poll. One that misses so many has an outage. */
    private static final int OUTAGE_GAPS = 4;

    /** Loss that outlasts so many slowdowns has another cause. */
    private static final int MOST_RISES = 2;

    private final Time time;
    private double usualShare = UNKNOWN;
    private double capacity;
    private int rises;
    private boolean isSampling;
    private long startNs;
    private long passedAtStart;
    private long lostAtStart;

    LossWatch(Time time) {
        this.time = time;
    }

    /** Returns whether a round has just ended in which loss rose by more than chance explains. */
    boolean hasRisen(Flight flight, long roundNs) {
        if (time.since(flight.heardNs()) > OUTAGE_GAPS * flight.gapNs()) {
            skip(flight);
        }
        long passed = flight.passed() - passedAtStart;
        if (!isSampling && passed >= 0) {
            begin(flight);
            return false;
        }
        if (passed < SAMPLE_FRAGMENTS || time.since(startNs) < roundNs) {
            return false;
        }
        double share = (double) (flight.lost() - lostAtStart) / passed;
        if (usualShare == UNKNOWN || rises == MOST_RISES) {
            usualShare = rises == 0 ? Math.min(share, MOST_FIRST_SHARE) : share;
        }
        double rise = share - usualShare;
        double mean = usualShare + rise / 2;
        if (rise <= TOLERATED_RISE + DEVIATIONS * Math.sqrt(mean * (1 - mean) / passed)) {
            usualShare += rise / (rise > 0 ? 16 : 8);
            rises = 0;
            begin(flight);
            return false;
        }
        capacity = passed * (1 - share) / (1 - usualShare()) * Time.SECOND / time.since(startNs);
        rises++;
        skip(flight);
        return true;
    }

    /** Returns the fragments per second at which the last rise would not have come. */
    double capacity() {
        return capacity;
    }

    /** Returns the share that the line loses whatever the rate; never more than half. */
    double usualShare() {
        return Math.min(0.5, Math.max(0, usualShare));
    }

    private void begin(Flight flight) {
        isSampling = true;
        startNs = time.nowNs();
        passedAtStart = flight.passed();
        lostAtStart = flight.lost();
    }

    /** What is under way was sent too soon to show how the line is from now on. */
    private void skip(Flight flight) {
        isSampling = false;
        passedAtStart = flight.sent();
    }
}
