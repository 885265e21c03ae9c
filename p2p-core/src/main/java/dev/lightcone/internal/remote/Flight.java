package dev.lightcone.internal.remote;

import dev.lightcone.internal.time.Time;

/** What a lane's receipts have shown of the line. Counts are of fragments, each time that one is sent. */
final class Flight {
    private static final long LONGEST_GAP_NS = 300 * Time.MS;

    private int underWay;
    private long delivered;
    private long lost;
    private long sampledNs = Time.NEVER;
    private long heardNs = Time.NEVER;
    private long roundTripNs;
    private long gapNs = Train.FRAME_NS;
    private boolean hasPaused = true;

    void onSent() {
        hasPaused |= underWay++ == 0;
    }

    void onDelivered(long nowNs) {
        if (nowNs > heardNs && !hasPaused) {
            gapNs += (Math.min(nowNs - heardNs, LONGEST_GAP_NS) - gapNs) / 8;
        }
        hasPaused = false;
        heardNs = nowNs;
        underWay--;
        delivered++;
    }

    void onLost() {
        underWay--;
        lost++;
    }

    /** Takes back a loss. */
    void onFound() {
        underWay++;
        lost--;
    }

    /** Takes the newest fragment of a receipt. */
    void sample(long sentNs, long nowNs) {
        sampledNs = nowNs;
        roundTripNs = nowNs - sentNs;
    }

    /** Returns of how many it isn't known yet whether they have arrived. */
    int underWay() {
        return underWay;
    }

    long delivered() {
        return delivered;
    }

    long lost() {
        return lost;
    }

    /** Returns how many have left the line, one way or the other. */
    long passed() {
        return delivered + lost;
    }

    long sent() {
        return passed() + underWay;
    }

    /** Returns when a receipt last had news. */
    long heardNs() {
        return heardNs;
    }

    /** Returns when one last gave a round trip, which one for a repeated fragment doesn't. */
    long sampledNs() {
        return sampledNs;
    }

    long sampleSentNs() {
        return sampledNs - roundTripNs;
    }

    long roundTripNs() {
        return roundTripNs;
    }

    /** Returns the usual time between two receipts, which is at least that between two polls at either end. */
    long gapNs() {
        return gapNs;
    }
}
