package dev.lightcone.internal.roster;

import java.util.Comparator;

/** Which of two histories prevails, judged at their first differing verdicts. A pure function. */
public enum Rank {
    /** This peer's wins, whatever the other side says. */
    INSISTS,
    WINS,
    LOSES;

    /**
     * One side of a split, as this peer sees it.
     *
     * @param players how many seats of the last common verdict are heard to play on it now
     * @param sleptNs for how long it was frozen or asleep since the two sides last shared a history
     * @param isFirm for this peer's side, whether it refuses the other; for the other, whether it insists
     */
    public record Side(Verdict verdict, int players, long sleptNs, boolean isFirm) {}

    /** Ranks this peer's side against a rival; sleeps that differ by less than the margin count as equal. */
    public static Rank of(Side own, Side rival, long sleepMarginNs) {
        // Nothing that one seat shows or says can take the state from two that are playing together.
        if (own.players != rival.players) {
            return own.players > rival.players ? INSISTS : LOSES;
        }
        if (own.verdict.isSecession() != rival.verdict.isSecession()) {
            return rival.verdict.isSecession() ? INSISTS : LOSES;
        }
        if (own.isFirm || rival.isFirm) {
            return own.isFirm ? INSISTS : LOSES;
        }
        if (Math.abs(own.sleptNs - rival.sleptNs) > sleepMarginNs) {
            return own.sleptNs < rival.sleptNs ? WINS : LOSES;
        }
        return outranks(own.verdict, rival.verdict) ? WINS : LOSES;
    }

    /** Ranks by the verdicts alone, on which both sides always agree: voted, the lowest seat kept, the hash. */
    public static boolean outranks(Verdict one, Verdict other) {
        long keptByOneSide = Long.lowestOneBit(one.removed() ^ other.removed());
        Comparator<Verdict> best = Comparator.comparing(Verdict::isSecession)
                .thenComparing(verdict -> (verdict.removed() & keptByOneSide) != 0)
                .thenComparing(Verdict::hash);
        return best.compare(one, other) < 0;
    }
}
