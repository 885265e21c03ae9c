package dev.lightcone.internal.verdict;

import dev.lightcone.internal.Limits;

/** Ballot numbers: a later round wins, and within a round the lower seat. */
final class Ballots {
    static final long NONE = -1;

    /** Nobody gets so far ahead honestly, and nobody may use up the numbers. */
    private static final long LONGEST_LEAP = 1L << 24;

    private Ballots() {}

    static long after(long ballot, int seat) {
        return (Math.floorDiv(ballot, Limits.SEATS) + 1) * Limits.SEATS + Limits.SEATS - 1 - seat;
    }

    static int coordinator(long ballot) {
        return Limits.SEATS - 1 - Math.floorMod(ballot, Limits.SEATS);
    }

    static boolean isPlausible(long ballot, long highestSeen) {
        return ballot >= 0 && ballot <= highestSeen + LONGEST_LEAP;
    }
}
