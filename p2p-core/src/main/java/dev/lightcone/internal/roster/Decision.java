package dev.lightcone.internal.roster;

import dev.lightcone.internal.wire.Seats;
import java.util.Map;

/**
 * A verdict and its proof: the confirmations of one round, or a seceder's alone.
 *
 * @param signatures by seat
 */
public record Decision(Verdict verdict, int round, Map<Integer, byte[]> signatures) {
    public long signers() {
        return signatures.keySet().stream().mapToLong(Seats::of).sum();
    }

    /** Returns whether its signers are those that it needs. Their signatures are for the caller to check. */
    public boolean hasSignersFor(Roster parent) {
        long signers = signers();
        if (verdict.isTakeover()) {
            return signers == Seats.of(verdict.admissions().get(0).seat());
        }
        return verdict.isSecession()
                ? Seats.count(signers) == 1 && Seats.hasAll(parent.present() & ~verdict.removed(), signers)
                : Seats.hasAll(parent.present(), signers) && Seats.isMajority(signers, parent.present());
    }
}
