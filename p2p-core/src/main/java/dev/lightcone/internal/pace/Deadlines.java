package dev.lightcone.internal.pace;

import dev.lightcone.Rules;
import dev.lightcone.internal.log.SeatLog;

/** When a seat's next action should be here, and how much later it may come through nobody's fault. */
public final class Deadlines {
    private final long length;
    private final MatchClock clock;
    private final Pace pace;
    private final Needs needs;
    private long endTick;

    public Deadlines(Rules rules, MatchClock clock, Pace pace, Needs needs) {
        length = rules.length().orElse(Long.MAX_VALUE);
        endTick = length;
        this.clock = clock;
        this.pace = pace;
        this.needs = needs;
    }

    /** Sets the tick at which the game has ended the match: nobody owes an action from there on. */
    public void endAt(long tick) {
        endTick = Math.min(length, tick);
    }

    /** Returns how long ago the log's next action should have been here; negative if it isn't due. */
    public long overdueNs(SeatLog log) {
        return log.revealed() >= Math.min(endTick, pace.dueTick() + 1) || !clock.isRunning() ? -1 : pace.overdueNs(log);
    }

    public long graceNs() {
        return needs.graceNs();
    }

    /** Returns the grace for the log's next action, which is longer once the seat is bound to it. */
    public long graceNs(SeatLog log) {
        return log.bound() > log.revealed() ? needs.revealGraceNs() : needs.graceNs();
    }
}
