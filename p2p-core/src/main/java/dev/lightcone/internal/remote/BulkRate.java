package dev.lightcone.internal.remote;

import dev.lightcone.internal.time.Time;
import org.jspecify.annotations.Nullable;

/**
 * Finds how many fragments per second a line takes without a queue, which would delay the ticks.
 *
 * <p>It searches with one {@link Train} per round trip, each up to three times the last: a rate that doubled until a
 * queue showed would by then have built one of a whole round trip. Then it cruises just under the capacity, and speeds
 * up, at first very slowly, until a queue or a rise in loss tells the capacity anew.
 */
final class BulkRate {
    /** Half a megabit. */
    private static final double FIRST_PER_SECOND = 64;

    private static final double LEAST_PER_SECOND = 8;
    private static final double CRUISING_SHARE = 0.96;

    /** After a train that didn't fill the line, whatever it measured. */
    private static final double LEAST_GAIN = 1.2;

    // The share by which the rate grows in a round, and by which that share grows.
    private static final double LEAST_GROWTH = 0.003;
    private static final double GROWTH_AFTER_SEARCH = 0.01;
    private static final double MOST_GROWTH = 0.06;
    private static final double ACCELERATION = 0.15;

    /** So far above the capacity, that is out of date, and the search begins again. */
    private static final double OUTGROWN = 1.25;

    /** A fall to less than this is more often a hiccup on the way than the line's, so a train checks it. */
    private static final double DOUBTED = 0.75;

    // How the rate falls while other links show a queue.
    private static final double YIELDING_SHARE = 0.7;
    private static final long YIELDING_INTERVAL_NS = 200 * Time.MS;

    private final Time time;
    private final LinkMeter meter;
    private final Flight flight;
    private final QueueWatch queue;
    private final LossWatch losses;
    private @Nullable Train train;
    private double perSecond = FIRST_PER_SECOND;
    private double capacity;
    private double growth;
    private long sampledNs;
    private long fullNs = Time.NEVER;
    private long yieldedNs = Time.NEVER;
    private int otherQueues;
    private boolean isSearching = true;
    private boolean hasOverflowed;
    private boolean wasUsedUp;

    BulkRate(Time time, LinkMeter meter, Flight flight) {
        this.time = time;
        this.meter = meter;
        this.flight = flight;
        queue = new QueueWatch(time, meter);
        losses = new LossWatch(time);
        sampledNs = flight.sampledNs();
    }

    /** Takes in what the receipts have shown since the last call, and returns the rate. */
    double update(double mostPerSecond) {
        if (flight.sampledNs() != sampledNs) {
            if (train == null || !train.onSample()) {
                onRoundTrip();
            }
            sampledNs = flight.sampledNs();
            wasUsedUp = false;
        }
        if (train != null && train.hasPassed()) {
            onPassed(train);
            train = null;
        }
        if (losses.hasRisen(flight, queue.roundNs()) && !queue.isQueued()) {
            boolean isDoubted = !isSearching && losses.capacity() < capacity * DOUBTED;
            cruiseUnder(Math.min(perSecond, losses.capacity()), LEAST_GROWTH);
            isSearching = isDoubted;
            hasOverflowed = !isDoubted;
        }
        perSecond = Math.min(mostPerSecond, Math.max(LEAST_PER_SECOND, perSecond));
        return queue.isQueued()
                ? Math.max(LEAST_PER_SECOND, served() * (CRUISING_SHARE - queue.drainShare()))
                : perSecond;
    }

    /** Returns how many fragments may be under way. More mean that the line has slowed down or stopped. */
    double window() {
        return perSecond * (queue.longestNs() + 2 * flight.gapNs()) / Time.SECOND;
    }

    boolean wantsTrain() {
        return isSearching && train == null && !queue.isQueued() && !isOwnLineFull();
    }

    void onTrainSent() {
        train = new Train(flight, time.nowNs());
    }

    /** A rate that isn't used is not put to the test, and so doesn't grow. */
    void onUsedUp() {
        wasUsedUp = true;
    }

    /**
     * Called in each poll while other links show a queue, which a receiver can hide by holding its receipts back at first.
     * The first may be anyone's, or a long frame; one that comes back is this sender's, and ends the search.
     */
    void onOwnLineFull() {
        otherQueues += isOwnLineFull() ? 0 : 1;
        fullNs = time.nowNs();
        if (time.since(yieldedNs) >= YIELDING_INTERVAL_NS) {
            yieldedNs = time.nowNs();
            if (otherQueues > 1 || !isSearching) {
                cruiseUnder(perSecond * YIELDING_SHARE, LEAST_GROWTH);
            } else {
                perSecond = Math.max(FIRST_PER_SECOND, perSecond * YIELDING_SHARE);
            }
        }
    }

    private boolean isOwnLineFull() {
        return time.since(fullNs) < YIELDING_INTERVAL_NS;
    }

    private void onRoundTrip() {
        boolean isFirstSearch = capacity == 0;
        if (queue.onSample(flight, isFirstSearch || perSecond < capacity, isFirstSearch ? Train.FRAME_NS : 0)) {
            boolean isDoubted = !hasOverflowed && served() < perSecond * DOUBTED;
            cruiseUnder(served(), LEAST_GROWTH);
            isSearching = isDoubted;
        } else if (wasUsedUp && !isSearching && !queue.isQueued()) {
            double rounds = Math.min(1, (double) time.since(sampledNs) / queue.roundNs());
            perSecond *= 1 + growth * rounds;
            growth = Math.min(MOST_GROWTH, growth * (1 + ACCELERATION * rounds));
            // A rate limit lets bursts through, so trains would measure the line behind it.
            isSearching = !hasOverflowed && perSecond > capacity * OUTGROWN;
        }
    }

    private void onPassed(Train passed) {
        if (isSearching && passed.hasFilledTheLine(meter.jitterNs())) {
            cruiseUnder(Math.max(perSecond, passed.perSecond()), GROWTH_AFTER_SEARCH);
        } else if (isSearching) {
            perSecond = Math.max(perSecond * LEAST_GAIN, passed.perSecond() * CRUISING_SHARE);
        }
    }

    /** Returns the rate at which the last queue was served. Fragments that are lost by chance took their turn too. */
    private double served() {
        return Math.min(perSecond, queue.deliveredPerSecond() / (1 - losses.usualShare()));
    }

    private void cruiseUnder(double newCapacity, double newGrowth) {
        capacity = Math.max(LEAST_PER_SECOND, newCapacity);
        perSecond = capacity * CRUISING_SHARE;
        growth = newGrowth;
        isSearching = false;
    }
}
