package dev.lightcone.internal.standing;

import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.wire.Seats;
import java.util.ArrayList;
import java.util.List;

/**
 * What this peer knows against the secessions in its history. The roster takes a seat that is said to have gone for
 * one that plays nowhere. But it may have gone from another history, or have finished, or be this very peer.
 */
final class Doubts {
    private final History history;
    private final Members members;
    private final List<Doubt> doubts = new ArrayList<>();

    /** Another history may end differently, if the match lasts beyond the tick and the seat doesn't come back. */
    private record Doubt(Verdict secession, int seat, long tick) {}

    Doubts(History history, Members members) {
        this.history = history;
        this.members = members;
    }

    /** Called before a secession is adopted, with those of its dropped seats that this peer is a witness for. */
    void onSecession(Verdict secession, long witnessed) {
        // Without a stint, this peer may yet go back to the history that it gave up.
        doubts.removeIf(it -> members.isActing() && !holds(it));
        for (Verdict.Removal removal : secession.removals()) {
            int seat = removal.seat();
            boolean hasGoneFromHere = Seats.has(members.retired(), seat) && !members.hasStrayed(seat);
            if (Seats.has(witnessed, seat) && (!hasGoneFromHere || Seats.has(members.finished(), seat))) {
                doubts.add(new Doubt(secession, seat, hasGoneFromHere ? removal.tick() : -1));
            }
        }
    }

    /** Returns whether a match of so many ticks may have ended differently elsewhere. */
    boolean areLeftAfter(long ticks) {
        return doubts.stream().anyMatch(it -> it.tick < ticks && holds(it));
    }

    private boolean holds(Doubt doubt) {
        return history.holds(doubt.secession) && !hasComeBack(doubt.seat, doubt.secession.number());
    }

    private boolean hasComeBack(int seat, int sinceVerdict) {
        Roster roster = history.roster();
        return roster.spell(seat).verdict() > sinceVerdict && roster.hasSameOwner(seat, history.rosterAt(sinceVerdict));
    }
}
