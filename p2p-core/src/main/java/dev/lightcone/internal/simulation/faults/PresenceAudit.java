package dev.lightcone.internal.simulation.faults;

import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.SeatStatus;
import dev.lightcone.internal.wire.Seats;

/** Checks that the events which one process has heard add up to each seat's status. */
final class PresenceAudit {
    private long heardPresent;
    private long heardEvicted;
    private boolean hasPlayed;

    PresenceAudit(int starters) {
        heardPresent = Seats.all(starters);
    }

    /** Takes an event that says that a seat is present, absent or evicted. */
    void onEvent(MatchEvent event) {
        long seat = Seats.of(event.seat());
        heardPresent = event.type() == MatchEvent.Type.PRESENT ? heardPresent | seat : heardPresent & ~seat;
        heardEvicted = event.type() == MatchEvent.Type.EVICTED ? heardEvicted | seat : heardEvicted & ~seat;
    }

    /** Called between polls. */
    void check(Match<?> match) {
        hasPlayed |= match.isPlaying();
        for (int seat = 0; hasPlayed && seat < match.setup().seats(); seat++) {
            SeatStatus.Presence presence = match.status(seat).presence();
            if (Seats.has(heardPresent, seat) != (presence == SeatStatus.Presence.PRESENT)
                    || Seats.has(heardEvicted, seat) != (presence == SeatStatus.Presence.EVICTED)) {
                throw Invariant.EVENTS_ADD_UP_TO_STATUS.broken(
                        (match.isSpectator() ? "a spectator" : "seat " + match.seat()) + " sees seat " + seat + " "
                                + presence + ", but its events say otherwise");
            }
        }
    }
}
