package dev.lightcone.internal.pace;

import dev.lightcone.Rules;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.world.World;

/** The pace of a real-time match: binds the input delay ahead of the clock, and catches up at a bounded rate. */
public final class ClockPace implements Pace {
    private static final int CATCH_UP_SPEED = 4;
    private static final int RETURNING_TICKS_PER_POLL = 64;

    private final Time time;
    private final Members members;

    private final MatchClock clock;
    private final InputDelay delay;
    private final int window;
    private final long burstNs;
    private long surveyedTick = Long.MIN_VALUE;
    private long allowanceNs;
    private long stepLimit;

    public ClockPace(Rules rules, Time time, Members members, MatchClock clock, InputDelay delay) {
        this.time = time;
        this.members = members;
        this.clock = clock;
        this.delay = delay;
        window = rules.prediction();
        burstNs = Math.max(4 * clock.tickNs(), 300 * Time.MS);
    }

    @Override
    public void update(World<?> world, Logs logs) {
        long tick = clock.tick();
        if (tick != surveyedTick) {
            surveyedTick = tick;
            if (world.isSpatial()) {
                delay.survey(world);
            }
            delay.ramp();
        }

        long frontier = world.frontier(members.seat());
        if (members.isActing()) {
            long frontierNs = frontier * clock.tickNs();
            long earnedNs = Math.max(allowanceNs, frontierNs - clock.tickNs()) + CATCH_UP_SPEED * time.elapsedNs();
            allowanceNs = Math.min(earnedNs, frontierNs + burstNs);
            stepLimit = allowanceNs >= clock.nowNs() ? tick : Math.floorDiv(allowanceNs, clock.tickNs());
        } else {
            stepLimit = Math.min(tick, frontier + RETURNING_TICKS_PER_POLL);
        }
    }

    @Override
    public void beginStint(World<?> world) {
        delay.survey(world);
        delay.reset();
    }

    @Override
    public long bindLimit() {
        return clock.tick() + delay.ticks() + 1;
    }

    @Override
    public boolean mayPostpone() {
        return false;
    }

    @Override
    public long stepLimit() {
        return stepLimit;
    }

    @Override
    public long dueTick() {
        return clock.tick();
    }

    @Override
    public long deadlineTick() {
        return clock.tick() - window;
    }

    @Override
    public long overdueNs(SeatLog log) {
        return clock.nowNs() - (log.revealed() + window) * clock.tickNs();
    }

    @Override
    public long tickAfter(long leadNs) {
        return clock.tick() + clock.ticks(leadNs) + 1;
    }
}
