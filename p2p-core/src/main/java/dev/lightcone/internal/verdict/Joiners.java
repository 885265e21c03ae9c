package dev.lightcone.internal.verdict;

import dev.lightcone.Profile;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Time;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The peers that wait for a verdict to let them in: newcomers for a seat, and absent ones for a stint. */
final class Joiners {
    private static final long FIRST_RETRY_NS = 250 * Time.MS;
    private static final long LAST_RETRY_NS = 8 * Time.SECOND;

    private final Assembly assembly;
    private final Map<Remote, Profile> applicants = new LinkedHashMap<>();
    private long retryNs;
    private long notBeforeNs;

    Joiners(Assembly assembly) {
        this.assembly = assembly;
    }

    /** Returns the absent seats whose peers have caught up, by their own word to this peer. */
    static long ready(Assembly assembly, Blame blame) {
        long barred = assembly.present() | assembly.history().roster().evicted() | blame.convicted();
        long ready = 0;
        for (Remote remote : assembly.remotes().all()) {
            if (remote.seat() >= 0 && remote.word().ticket() != 0 && remote.isConnected() && assembly.isOnTip(remote)) {
                ready |= Seats.of(remote.seat());
            }
        }
        return ready & ~barred;
    }

    void onAskSeat(Remote remote, Profile profile) {
        applicants.put(remote, profile);
    }

    /** Returns whether the wait after a failed attempt is over. */
    boolean mayTry() {
        return assembly.time().nowNs() >= notBeforeNs;
    }

    boolean hasClaims() {
        return !applicants.isEmpty() && !claims().isEmpty();
    }

    /** Gives the lowest free seats to those who asked this peer first. */
    List<Verdict.Claim> claims() {
        applicants.keySet().removeIf(remote -> remote.seat() >= 0 || remote.isSilent());
        List<Verdict.Claim> claims = new ArrayList<>();
        long free = assembly.history().roster().free();
        for (Map.Entry<Remote, Profile> applicant : applicants.entrySet()) {
            if (free != 0) {
                claims.add(
                        new Verdict.Claim(Seats.first(free), applicant.getKey().key(), applicant.getValue()));
                free &= free - 1;
            }
        }
        return claims;
    }

    /** Fences cost those near a joiner a stall, so attempts that come to nothing get rarer. */
    void onVerdict(Verdict verdict) {
        retryNs = verdict.isEmpty() ? Math.min(LAST_RETRY_NS, Math.max(FIRST_RETRY_NS, 2 * retryNs)) : 0;
        notBeforeNs = assembly.time().nowNs() + retryNs;
    }
}
