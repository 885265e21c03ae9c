package dev.lightcone.internal.suspicion;

import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.RemoteStatus;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Seats;
import java.util.function.LongPredicate;
import java.util.function.ToLongFunction;

/** Sums up this peer's own evidence against each seat, and knows which other voters say the same. */
public final class Suspicion {
    private final long goneNs;
    private final Members members;
    private final Remotes remotes;
    private final Logs logs;
    private final Charges charges;
    private final Convictions convictions;
    private long suspects;
    private long unwanted;

    public Suspicion(
            Rules rules, Members members, Remotes remotes, Logs logs, Charges charges, Convictions convictions) {
        goneNs = Math.max(Timings.SUSPECT_SILENCE_NS, rules.revealTimeout().toNanos());
        this.members = members;
        this.remotes = remotes;
        this.logs = logs;
        this.charges = charges;
        this.convictions = convictions;
    }

    /** Returns the seats whose removal this peer would approve. */
    public long suspects() {
        return suspects;
    }

    /** Returns the seats whose removal this peer would ask for. */
    public long unwanted() {
        return unwanted;
    }

    /** Returns the seats whose charge is full. */
    public long late() {
        return charges.full() & unwanted;
    }

    /** Returns the present seats against which this peer holds proof. */
    public long convicted() {
        return convictions.seats() & members.othersPresent();
    }

    /** Follows the charges; {@code ruledOut} are the seats that the rules have no more room for. */
    public void update(long ruledOut) {
        long others = members.isActing() ? members.othersPresent() : 0;
        long gone = 0;
        for (long s = others; s != 0; s &= s - 1) {
            int seat = Seats.first(s);
            Reason cheat = logs.openLog(seat).cheat();
            if (cheat != null) {
                convictions.convict(seat, logs.openLog(seat).revealed(), cheat);
            }
            Remote remote = remotes.inSeat(seat);
            gone |= remote == null || remote.silenceNs() > goneNs ? Seats.of(seat) : 0;
        }
        unwanted = (charges.full() | members.retired() | convictions.seats() | ruledOut) & others;
        suspects = (unwanted | charges.half() | gone) & others;
    }

    /** Returns the voters that suspect the seat, by their own word. */
    public long accusers(int seat) {
        return saying(seat, suspects, RemoteStatus::suspects);
    }

    /** Returns the gravest reason for removing the seat that this peer has, and enough voters share. */
    public Reason reason(int seat, long overLimit, LongPredicate areEnough) {
        LongPredicate isShared = voters -> (voters & members.self()) != 0 && areEnough.test(voters);
        if (isShared.test(saying(seat, convicted(), RemoteStatus::convicted))) {
            return convictions.reason(seat);
        }
        if (Seats.has(overLimit, seat)) {
            return Reason.REMOVAL_LIMIT;
        }
        if (isShared.test(saying(seat, members.left(), RemoteStatus::left))) {
            return Reason.LEFT;
        }
        return isShared.test(saying(seat, members.retired(), RemoteStatus::retired))
                ? Reason.RETIRED
                : charges.lateness(seat);
    }

    private long saying(int seat, long own, ToLongFunction<RemoteStatus> theirs) {
        long voters = Seats.has(own, seat) ? members.self() : 0;
        for (Remote remote : remotes.all()) {
            if (Seats.has(members.voices(), remote.seat())
                    && members.isOnTip(remote)
                    && Seats.has(theirs.applyAsLong(remote.status()), seat)) {
                voters |= Seats.of(remote.seat());
            }
        }
        return voters & ~Seats.of(seat);
    }
}
