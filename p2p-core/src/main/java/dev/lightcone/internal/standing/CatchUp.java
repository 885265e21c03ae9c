package dev.lightcone.internal.standing;

import dev.lightcone.Rules;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.pace.Deadlines;
import dev.lightcone.internal.pace.MatchClock;
import dev.lightcone.internal.pace.Pace;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.world.World;

/** Watches an absent peer follow the match: whether it has caught up, and whether its logs have stopped coming. */
public final class CatchUp {
    private final Rules rules;
    private final Time time;
    private final Members members;
    private final Logs logs;
    private final MatchClock clock;
    private final Pace pace;
    private final Deadlines deadlines;
    private final long[] logEnds = new long[Limits.SEATS];
    private final long[] grownNs = new long[Limits.SEATS];

    public CatchUp(
            Rules rules, Time time, Members members, Logs logs, MatchClock clock, Pace pace, Deadlines deadlines) {
        this.rules = rules;
        this.time = time;
        this.members = members;
        this.logs = logs;
        this.clock = clock;
        this.pace = pace;
        this.deadlines = deadlines;
    }

    long dueTick() {
        return pace.dueTick();
    }

    /** Returns whether honest voters could have admitted this peer from the tick. Fences lie a horizon or two ahead. */
    boolean isWithinReach(long tick) {
        return tick <= pace.dueTick() + (long) Timings.ADMISSION_HORIZONS * rules.horizonTicks();
    }

    boolean isDone(World<?> world) {
        if (rules.thinkTime().isPresent()) {
            return pace.dueTick() == world.settledTick()
                    && pace.stepLimit() < world.settledTick()
                    && !hasMissedTurns(world.settledTick());
        }
        int allowed = clock.ticks(deadlines.graceNs() + Timings.ANSWER_SLACK_NS);
        return clock.isUpToDate()
                && pace.deadlineTick() - world.frontier(members.seat()) <= allowed
                && pace.deadlineTick() - world.settledTick() <= allowed + rules.horizonTicks() / 2;
    }

    /** Returns whether a seat that plays no longer has the bytes that this peer lacks. */
    boolean isStuck() {
        boolean isStuck = false;
        for (int seat = 0; seat < rules.seats(); seat++) {
            SeatLog log = logs.log(seat);
            if (log == null || log.end() != logEnds[seat] || !log.hasGap() || !Seats.has(members.voices(), seat)) {
                logEnds[seat] = log == null ? 0 : log.end();
                grownNs[seat] = time.nowNs();
            }
            isStuck |= time.since(grownNs[seat]) > Timings.STUCK_NS + 4 * members.roundTripNs();
        }
        return isStuck;
    }

    /** With no clock to compare with, the sign is a gap in a log. One liar can show that, so half must be further on. */
    private boolean hasMissedTurns(long turn) {
        long gaps = 0;
        long ahead = 0;
        for (int seat : Seats.list(members.present())) {
            gaps = Seats.with(gaps, seat, logs.openLog(seat).hasGap());
            ahead = Seats.with(ahead, seat, logs.openLog(seat).bound() > turn + 1);
        }
        return gaps != 0 && Seats.isHalf(gaps | ahead, members.present());
    }
}
