package dev.lightcone.internal.follow;

import dev.lightcone.MatchEvent;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.recovery.Inquiry;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.world.Actions;
import dev.lightcone.internal.world.World;
import org.jspecify.annotations.Nullable;

/** What a player does when the referee says that states differ: tells the game, gets a report, and may have to restore. */
public final class Differences {
    private final FeedSeat self;
    private final Inquiry inquiry;
    private final Events events;
    private long culprits;
    private String summary = "";

    public Differences(FeedSeat self, Inquiry inquiry, Events events) {
        this.self = self;
        this.inquiry = inquiry;
        this.events = events;
    }

    public boolean isInquiring() {
        return inquiry.isOpen();
    }

    /** Returns where the last report is, as the end of a sentence; empty if there is none. */
    public String summary() {
        return summary;
    }

    /** What a peer reads while it catches up on a new state was dealt with before. */
    public void onDiffers(long tick, long seats, int witness, @Nullable World<?> world) {
        if (world == null || !self.hasCaughtUp()) {
            return;
        }
        boolean isCulprit = Seats.has(seats, self.seat());
        if (isCulprit || (self.seat() == witness && !inquiry.isOpen())) {
            culprits = isCulprit ? self.asSet() : seats;
            inquiry.open(tick, isCulprit ? witness : Seats.first(seats), world);
        } else {
            tell(seats, tick, "seat " + witness + " writes the report");
        }
    }

    /** Returns whether this peer's own state is among the wrong ones, once its report is written. */
    public boolean poll(Actions actions) {
        Inquiry.Result result = inquiry.poll(actions);
        if (result == null) {
            return false;
        }
        summary = ": " + result.text();
        tell(culprits, result.tick(), result.text());
        return culprits == self.asSet();
    }

    private void tell(long seats, long tick, String text) {
        Seats.list(seats).forEach(seat -> events.add(MatchEvent.Type.DESYNC, seat, tick, text));
    }
}
