package dev.lightcone.internal.suspicion;

import dev.lightcone.MatchEvent;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.roster.Reasons;
import dev.lightcone.internal.wire.Seats;
import java.util.Arrays;

/** The seats against which this peer holds proof. */
public final class Convictions {
    private final Events events;
    private final Reason[] reasons = new Reason[Limits.SEATS];
    private long seats;

    public Convictions(Events events) {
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

    /** Forgets the proof against seats that another history may have given to other players. */
    public void keepOnly(long kept) {
        seats &= kept;
    }
}
