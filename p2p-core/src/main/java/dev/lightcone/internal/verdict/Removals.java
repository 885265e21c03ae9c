package dev.lightcone.internal.verdict;

import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Judgement;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.suspicion.Suspicion;
import dev.lightcone.internal.wire.Seats;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Which seats this peer wants out, and what it has seen of those that another wants out. */
public final class Removals {
    private final History history;
    private final Members members;
    private final Logs logs;
    private final Suspicion suspicion;
    private final Floors floors;

    public Removals(History history, Members members, Logs logs, Suspicion suspicion, Floors floors) {
        this.history = history;
        this.members = members;
        this.logs = logs;
        this.suspicion = suspicion;
        this.floors = floors;
    }

    /** A floor stalls this peer, so it sets one only when a quorum says that it would approve. */
    void update() {
        long wanted = backed(suspicion.unwanted() | (floors.announced() & suspects()));
        // Those that have fallen silent go along, to save another timeout.
        if (wanted != 0) {
            floors.set(wanted | backed(suspicion.suspects() & ~members.voices()));
        }
    }

    /** Returns the seats that one quorum would remove together. */
    long wanted() {
        long wanted = 0;
        long backers = members.present();
        for (int seat : Seats.list(floors.seats() & ~members.voices(), floors.seats() & members.voices())) {
            if (isQuorum(backers & backers(seat))) {
                wanted |= Seats.of(seat);
                backers &= backers(seat);
            }
        }
        return wanted;
    }

    /** Returns the removals to propose, or null while the floors are being gathered. */
    @Nullable
    List<Verdict.Removal> wish() {
        long wanted = wanted();
        return floors.areGathered(wanted, members.voices() & ~wanted) ? cuts(wanted, this::isQuorum, 0) : null;
    }

    /** Cuts these seats' logs where they end here, for the reasons that enough voters share. */
    List<Verdict.Removal> cuts(long seats, LongPredicate areEnough, long unheard) {
        long overLimit = history.roster().overLimit();
        return Seats.list(seats).stream()
                .map(seat ->
                        logs.openLog(seat).cut(suspicion.reason(seat, overLimit, areEnough), Seats.has(unheard, seat)))
                .toList();
    }

    /** Returns what this peer has seen of the seats that a verdict removes, and fetches what it lacks to judge it. */
    Map<Integer, Judgement.Suspect> examine(Verdict verdict, long holders) {
        Map<Integer, Judgement.Suspect> seen = new HashMap<>();
        for (Verdict.Removal removal : verdict.removals()) {
            int seat = removal.seat();
            if (Seats.has(suspects(), seat)) {
                floors.set(Seats.of(seat));
                SeatLog log = logs.openLog(seat);
                log.fetchUpTo(removal.position(), holders);
                seen.put(
                        seat,
                        new Judgement.Suspect(
                                true,
                                Seats.has(members.retired(), seat),
                                Seats.has(members.left(), seat),
                                Seats.has(suspicion.convicted(), seat),
                                log.examine(removal),
                                floors.tick(seat)));
            }
        }
        return seen;
    }

    /** A floor keeps a suspicion up. So do a quorum's: they can remove the seat anyway, and stepping on costs a restore. */
    long suspects() {
        long suspects = suspicion.suspects() | floors.seats();
        for (long s = floors.announced() & ~suspects; s != 0; s &= s - 1) {
            suspects |= isQuorum(floors.announcers(Seats.first(s))) ? Long.lowestOneBit(s) : 0;
        }
        return suspects;
    }

    /** Holds on to this peer's suspicion of these seats, if it has any, until the next verdict. */
    void keepSuspecting(long seats) {
        floors.set(seats & suspects());
    }

    private long backed(long seats) {
        long backed = 0;
        for (long s = seats; s != 0; s &= s - 1) {
            boolean isBacked = Seats.has(floors.seats(), Seats.first(s)) || isQuorum(backers(Seats.first(s)));
            backed |= isBacked ? Long.lowestOneBit(s) : 0;
        }
        return backed;
    }

    private long backers(int seat) {
        return suspicion.accusers(seat) | floors.announcers(seat);
    }

    private boolean isQuorum(long voters) {
        return Seats.isMajority(voters, members.present());
    }
}
