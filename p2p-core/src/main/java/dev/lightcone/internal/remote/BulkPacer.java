package dev.lightcone.internal.remote;

import dev.lightcone.internal.time.Time;

/** The one throttle on bulk data, from end to end and whatever the route: deals a {@link BulkRate} out over the polls. */
final class BulkPacer {
    private static final double MOST_PER_SECOND = 16_000;

    /** Half of what a peer reads in a poll, and enough for 100 Mbit/s at 30 polls a second. */
    private static final int MOST_PER_POLL = 512;

    private static final int LEAST_BURST = 2;

    /** After so long a break the line may be another. */
    private static final long FORGOTTEN_NS = 2 * Time.SECOND;

    private final Time time;
    private final LinkMeter meter;
    private final Flight flight;
    private BulkRate rate;
    private long askedNs = Time.NEVER;
    private double credit;
    private int trainFragments;

    BulkPacer(Time time, LinkMeter meter, Flight flight) {
        this.time = time;
        this.meter = meter;
        this.flight = flight;
        rate = new BulkRate(time, meter, flight);
    }

    /** Returns how many fragments may go now, at up to so many a second. Call it once per poll, then {@link #onSent}. */
    int allowance(double limitPerSecond) {
        if (time.since(askedNs) > FORGOTTEN_NS) {
            rate = new BulkRate(time, meter, flight);
            credit = LEAST_BURST;
        }
        askedNs = time.nowNs();
        double mostPerSecond = Math.min(limitPerSecond, MOST_PER_SECOND);
        double perSecond = rate.update(mostPerSecond);
        // A long frame is not made up for: the line was idle meanwhile, and is no faster now.
        long countedNs = Math.min(time.elapsedNs(), 2 * time.pollIntervalNs());
        credit = Math.min(credit, LEAST_BURST) + perSecond * countedNs / Time.SECOND;
        double room = LEAST_BURST + rate.window() - flight.underWay();
        if (rate.wantsTrain() && perSecond < mostPerSecond && credit >= 0 && room > 0) {
            trainFragments = (int) Math.min(MOST_PER_POLL, Math.max(credit, Train.fragments(perSecond)));
            return trainFragments;
        }
        trainFragments = 0;
        return (int) Math.max(0, Math.min(MOST_PER_POLL, Math.min(credit, room)));
    }

    void onOwnLineFull() {
        rate.onOwnLineFull();
    }

    void onSent(int fragments) {
        credit -= fragments;
        if (credit < 1) {
            rate.onUsedUp();
        }
        if (fragments > 0 && fragments == trainFragments) {
            rate.onTrainSent();
        }
    }
}
