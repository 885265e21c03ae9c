package dev.lightcone.internal.standing;

import dev.lightcone.MatchEvent;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.play.Recording;
import dev.lightcone.internal.roster.Reasons;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Self;
import dev.lightcone.internal.roster.Spell;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.wire.Seats;
import java.util.function.Supplier;

/** Tells the game of each difference between who is present and what it was last told, so that events add up to status. */
public final class PresenceEvents {
    private final Supplier<Roster> current;
    private final Self self;
    private final Recording recording;
    private final Events events;
    private long present;
    private long evicted;

    public PresenceEvents(Roster first, Supplier<Roster> current, Self self, Recording recording, Events events) {
        this.current = current;
        this.self = self;
        this.recording = recording;
        this.events = events;
        present = first.present();
    }

    /** {@code ownTick} is where this peer stands, in case it has given up its stint ahead of any verdict. */
    public void update(long ownTick) {
        Roster roster = current.get();
        // A restarted peer's old stint isn't its own.
        long nowPresent = roster.present() & ~(self.isActing() ? 0 : self.asSet());
        for (int seat : Seats.list((present ^ nowPresent) | (evicted ^ roster.evicted()))) {
            Spell spell = roster.spell(seat);
            if (Seats.has(nowPresent, seat)) {
                recording.verdict(seat, spell.firstTick(), true, "");
                events.add(MatchEvent.Type.PRESENT, seat, spell.firstTick(), "");
            } else if (Seats.has(roster.present(), seat)) {
                tell(MatchEvent.Type.ABSENT, seat, ownTick, Reason.RETIRED);
            } else {
                boolean isEvicted = Seats.has(roster.evicted(), seat);
                if (Seats.has(present, seat) || !(isEvicted || Seats.has(roster.free(), seat))) {
                    tell(MatchEvent.Type.ABSENT, seat, spell.firstTick(), spell.reason());
                }
                if (isEvicted) {
                    tell(
                            MatchEvent.Type.EVICTED,
                            seat,
                            spell.firstTick(),
                            Reasons.isCheat(spell.reason()) ? spell.reason() : Reason.REMOVAL_LIMIT);
                }
            }
        }
        present = nowPresent;
        evicted = roster.evicted();
    }

    /** Called after {@link #update}, for each seat that has just become free. */
    public void onRelease(Verdict.Release release, long ownTick) {
        events.add(
                MatchEvent.Type.FREED,
                release.bans() ? MatchEvent.Reason.KICKED : MatchEvent.Reason.NONE,
                release.seat(),
                ownTick,
                release.bans() ? "its player was kicked" : "a substitute can take it");
    }

    private void tell(MatchEvent.Type type, int seat, long tick, Reason reason) {
        if (type == MatchEvent.Type.ABSENT) {
            recording.verdict(seat, tick, false, Reasons.text(reason));
        }
        events.add(type, Reasons.published(reason), seat, tick, Reasons.text(reason));
    }
}
