package dev.lightcone.internal.suspicion;

import dev.lightcone.MatchEvent;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.roster.Reasons;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.wire.Seats;
import java.util.Arrays;

/** The seats against which this peer holds proof. */
public final class Convictions {
    private final Events events;
    private final Reason[] reasons = new Reason[Limits.SEATS];
    private Roster roster;
    private long seats;

    public Convictions(Roster first, Events events) {
        roster = first;
        this.events = events;
        Arrays.fill(reasons, Reason.NULL_VAL);
    }

    public long seats() {
        return seats;
    }

    public Reason reason(int seat) {
        return reasons[seat];
    }

    public void convict(int seat, long tick, Reason reason) {
        if (!Seats.has(seats, seat)) {
            seats |= Seats.of(seat);
            reasons[seat] = reason;
            events.add(MatchEvent.Type.CHEAT, Reasons.published(reason), seat, tick, Reasons.text(reason));
        }
    }

    /** Follows a change of history: proof is against a player, and says nothing of the next in that seat. */
    public void onRoster(Roster next) {
        for (int seat : Seats.list(seats)) {
            seats = Seats.with(seats, seat, roster.hasSameOwner(seat, next));
        }
        roster = next;
    }
}
