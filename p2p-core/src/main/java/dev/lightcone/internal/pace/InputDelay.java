package dev.lightcone.internal.pace;

import dev.lightcone.Rules;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.world.World;

/**
 * How far ahead of the clock this peer binds, and how often each other peer needs to hear from it. Both follow from
 * k, the ticks until a seat could enter this one's reach.
 */
public final class InputDelay {

    private static final int TICKS_PER_LOWERING = 4;

    private final Rules rules;
    private final Members members;

    private final MatchClock clock;
    private final Needs needs;
    private final int least;
    private final boolean adapts;
    private final int lead;
    private final int longestBatch;
    private final int[] untilReach;
    private int ticks;
    private int aim;
    private long rampedTick;
    private long loweredTick;
    private long near = -1;

    public InputDelay(Rules rules, Members members, MatchClock clock, Needs needs) {
        this.rules = rules;
        this.members = members;
        this.clock = clock;
        this.needs = needs;

        least = rules.inputDelay().orElse(0);
        adapts = rules.inputDelay().isEmpty() || rules.prediction() > 0;
        lead = clock.ticks(Timings.DELAY_LEAD_NS - Time.MS);
        longestBatch = Math.max(1, Math.min(rules.horizonTicks() / 12, clock.ticks(Timings.LONGEST_QUIET_NS)));
        untilReach = new int[rules.seats()];
    }

    public int ticks() {
        return ticks;
    }

    /** Returns the seats that are in reach, or about to be. */
    public long near() {
        return near;
    }

    /** Returns whether a fixed delay leaves less margin than the link to the seat needs. */
    public boolean isTooShortFor(int seat) {
        return !adapts && least < needs.ticks(seat);
    }

    /** Returns how many ticks' worth of the log may gather for the seat before it is sent. */
    public int batchTicks(int seat) {
        int spare = untilReach[seat] - Math.max(needs.ticks(seat), least) - lead;
        return Math.max(1, Math.min(spare / 2, longestBatch));
    }

    public int longestBatchTicks() {
        return longestBatch;
    }

    /** Looks at who is approaching, and sets the aim. */
    public void survey(World<?> world) {
        long others = members.othersPresent();
        if (world.isSpatial() && rules.thinkTime().isEmpty()) {
            int mostNeeded = least;
            for (long s = others; s != 0; s &= s - 1) {
                mostNeeded = Math.max(mostNeeded, needs.ticks(Seats.first(s)));
            }
            int limit = mostNeeded + lead + 2 * longestBatch + 2;
            world.ticksUntilReach(members.seat(), Math.max(0, clock.tick()), needs.staleness(), limit, untilReach);
        }
        aim = 0;
        near = 0;
        for (long s = others; s != 0; s &= s - 1) {
            int seat = Seats.first(s);
            int need = needs.ticks(seat);
            if (untilReach[seat] < need + lead) {
                aim = Math.max(aim, Math.min(need, need + lead - untilReach[seat]));
                near |= Seats.of(seat);
            }
        }
        aim = adapts ? Math.max(least, aim - rules.prediction()) : least;
    }

    /** Starts a stint at the aim, with no ramp. */
    void reset() {
        ticks = aim;
        rampedTick = clock.tick();
        loweredTick = rampedTick;
    }

    /** Moves toward the aim: up by one per tick, and down more slowly, since that skips a tick's input. */
    void ramp() {
        long now = clock.tick();
        if (ticks < aim) {
            ticks = (int) Math.min(aim, ticks + Math.max(0, now - rampedTick));
        } else if (ticks > aim && now - loweredTick >= TICKS_PER_LOWERING) {
            ticks--;
            loweredTick = now;
        }
        rampedTick = now;
    }
}
