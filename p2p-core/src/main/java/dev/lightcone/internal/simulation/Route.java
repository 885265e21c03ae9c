package dev.lightcone.internal.simulation;

import dev.lightcone.testing.LinkConditions;

/** One direction between two addresses: decides whether and when each packet arrives. */
public final class Route {
    static final long LOST = -1;

    private static final long REORDER_NS = 50_000_000;
    private static final long QUEUE_NS = 500_000_000;

    private final Dice dice;
    private LinkConditions conditions = LinkConditions.perfect();
    private int cuts;
    private long burstStartNs;
    private long busyUntilNs;
    private long lastArrivalNs;
    private long packets;
    private long bytes;

    Route(Dice dice) {
        this.dice = dice;
    }

    public LinkConditions conditions() {
        return conditions;
    }

    public void setConditions(LinkConditions conditions) {
        this.conditions = conditions;
    }

    /** Loses everything until each cut has been mended, so that faults may overlap. */
    public void cut() {
        cuts++;
    }

    public void mend() {
        cuts = Math.max(0, cuts - 1);
    }

    void mendAll() {
        cuts = 0;
    }

    public boolean isCut() {
        return cuts > 0;
    }

    long packets() {
        return packets;
    }

    long bytes() {
        return bytes;
    }

    /** Counts a packet, and returns when it arrives, or {@link #LOST}. */
    long carry(long nowNs, int length) {
        packets++;
        bytes += length;
        if (busyUntilNs - nowNs > QUEUE_NS) {
            return LOST;
        }
        busyUntilNs = Math.max(busyUntilNs, nowNs) + length * 1_000_000_000L / conditions.bandwidth();
        if (isCut() || isInBurst(nowNs) || dice.chance(conditions.loss())) {
            return LOST;
        }
        long arrivalNs = busyUntilNs
                + conditions.delay().toNanos()
                + dice.below(conditions.jitter().toNanos());
        lastArrivalNs = Math.max(lastArrivalNs, arrivalNs);
        return dice.chance(conditions.reordering()) ? heldBack(lastArrivalNs) : lastArrivalNs;
    }

    /** Returns when a second copy of a packet arrives, or {@link #LOST} if there is none. */
    long duplicate(long arrivalNs) {
        return dice.chance(conditions.duplicates()) ? heldBack(arrivalNs) : LOST;
    }

    private long heldBack(long arrivalNs) {
        return arrivalNs + dice.below(REORDER_NS);
    }

    private boolean isInBurst(long nowNs) {
        long lengthNs = conditions.burstLength().toNanos();
        if (lengthNs == 0) {
            burstStartNs = 0;
            return false;
        }
        long longestQuietNs = 2 * conditions.burstInterval().toNanos();
        if (burstStartNs == 0) {
            burstStartNs = nowNs + 1 + dice.below(longestQuietNs);
        }
        while (nowNs >= burstStartNs + lengthNs) {
            burstStartNs += lengthNs + dice.below(longestQuietNs);
        }
        return nowNs >= burstStartNs;
    }
}
