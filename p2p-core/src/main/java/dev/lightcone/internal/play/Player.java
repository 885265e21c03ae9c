package dev.lightcone.internal.play;

import dev.lightcone.Rules;
import dev.lightcone.internal.event.Stats;
import dev.lightcone.internal.log.Author;
import dev.lightcone.internal.log.Controls;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.pace.MatchClock;
import dev.lightcone.internal.pace.Pace;
import dev.lightcone.internal.pace.RenderTimes;
import dev.lightcone.internal.pace.Waits;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.world.ActionFormat;
import dev.lightcone.internal.world.World;
import org.jspecify.annotations.Nullable;

/** One poll's play: steps what it can, reveals what it may, binds what is due, and finds out whom it waits for. */
public final class Player {

    private final Time time;
    private final Members members;
    private final Logs logs;
    private final StepBudget budget;
    private final Waits waits;
    private final long allSeats;
    private final Pace pace;
    private final MatchClock clock;
    private final RenderTimes renderTimes;
    private final RevealRule revealRule;
    private final Controls controls;
    private final Stats stats;
    private final int horizon;
    private final long length;
    private final boolean isTurnBased;
    private boolean hasNews;
    private long steppedUpTo;
    private long deadlineTick;
    private long awaited;
    private long blockers;
    private long stalledTick = -1;
    private long stallNs;
    private double commandMoment;

    public Player(
            Rules rules,
            Time time,
            Members members,
            Logs logs,
            Controls controls,
            Pace pace,
            MatchClock clock,
            RenderTimes renderTimes,
            StepBudget budget,
            Waits waits,
            Stats stats) {
        this.time = time;
        this.members = members;
        this.logs = logs;
        this.controls = controls;
        this.pace = pace;
        this.clock = clock;
        this.renderTimes = renderTimes;
        this.budget = budget;
        this.waits = waits;
        this.stats = stats;
        revealRule = new RevealRule(rules, members);
        allSeats = Seats.all(rules.seats());
        horizon = rules.horizonTicks();
        length = rules.length().orElse(Long.MAX_VALUE);
        isTurnBased = rules.thinkTime().isPresent();
    }

    /** Called when a log has grown or a verdict has passed. Without that, waiting costs nothing. */
    public void onNews() {
        hasNews = true;
    }

    /** Called before the first of some commands is queued: it was aimed at what was on screen then. */
    public void onCommand() {
        commandMoment = renderTimes.ideal() - waits.lagTicks();
    }

    /** Called instead of {@link #play} while there is no world. */
    public void rest() {
        awaited = 0;
        blockers = 0;
        stalledTick = -1;
        hasNews = true;
        waits.set(0, 0, 0);
    }

    public int play(World<?> world) {
        Author author = logs.author();
        if (stalledTick >= 0) {
            stallNs += time.elapsedNs();
            stats.onStall((double) time.elapsedNs() / clock.tickNs(), stallNs);
        }
        if (world.isOver()) {
            rest();
            return 0;
        }
        pace.update(world, logs);
        boolean isNewTick = pace.deadlineTick() != deadlineTick;
        boolean isChanged = hasNews || pace.stepLimit() != steppedUpTo || isNewTick;
        hasNews = false;
        budget.reset();
        steppedUpTo = pace.stepLimit();
        deadlineTick = pace.deadlineTick();
        int work = isChanged ? world.advance(steppedUpTo, budget) : 0;

        if (author != null && !world.isOver()) {
            SeatLog log = author.log();
            long revealed = log.revealed();
            int passes = 0;
            work += isChanged ? reveal(world, author) : 0;
            work += bind(world, author);
            author.writeAhead();
            // A reveal may allow a step, which shrinks the cones, which may allow the next reveal.
            while (revealed < log.revealed()
                    && revealed <= steppedUpTo
                    && !world.isOver()
                    && (passes++ == 0 || budget.getAsBoolean())) {
                revealed = log.revealed();
                work += world.advance(steppedUpTo, budget);
                work += world.isOver() ? 0 : reveal(world, author);
            }
        }
        if (isChanged || work > 0) {
            findBlockers(world, author);
        }
        hasNews |= budget.isSpent();
        waits.set(
                blockers,
                awaited,
                isTurnBased || world.isOver() ? 0 : deadlineTick + 1 - world.frontier(members.seat()));
        if (isNewTick && author != null) {
            waits.sampleLag();
        }
        return work;
    }

    /** Returns whether the last play left this seat short of the clock for want of actions, and not of time. */
    public boolean isWaiting(World<?> world) {
        return world.frontier(members.seat()) <= steppedUpTo && !budget.isSpent();
    }

    private int reveal(World<?> world, Author author) {
        SeatLog log = author.log();
        int work = 0;
        awaited = 0;
        while (log.revealed() < log.bound() && (awaited = revealRule.awaited(log.revealed(), logs, world)) == 0) {
            author.reveal();
            work++;
        }
        return work;
    }

    private int bind(World<?> world, Author author) {
        SeatLog log = author.log();
        long limit = Math.min(Math.min(pace.bindLimit(), length), world.frontier(members.seat()) + horizon);
        int work = 0;
        for (long tick = log.bound(); tick < limit; tick++, work++) {
            if (pace.mayPostpone() && controls.hasCommands() && !author.takesCommands()) {
                controls.close();
                break;
            }
            long delay = isTurnBased ? 0 : Math.max(0, tick - clock.tick()) + waits.lagTicks();
            stats.onBind(delay);
            if (log.revealed() == tick && (awaited = revealRule.awaited(tick, logs, world)) == 0) {
                author.open(viewLag(author, tick, delay));
            } else {
                author.commit(viewLag(author, tick, delay));
            }
        }
        return work;
    }

    /** Held input gets a steady figure, so that an unchanged action stays one byte on the wire. */
    private int viewLag(Author author, long tick, long delay) {
        if (isTurnBased) {
            return 0;
        }
        double lag = author.takesCommands() ? tick - commandMoment : delay + renderTimes.interpolationTicks();
        return ActionFormat.lagUnits(lag);
    }

    private void findBlockers(World<?> world, @Nullable Author author) {
        int seat = members.seat();
        long tick = world.frontier(seat);
        blockers = 0;
        boolean isWaiting =
                tick >= length || tick <= (isTurnBased ? deadlineTick : Math.min(steppedUpTo, deadlineTick));
        if (isWaiting && !world.isOver()) {
            boolean needsAll = isTurnBased || tick >= length;
            long reach = needsAll ? allSeats & ~Seats.of(seat) : world.seatsInReach(seat, tick);
            for (long s = reach; s != 0; s &= s - 1) {
                long frontier = world.frontier(Seats.first(s));
                if (frontier < length && !logs.isKnown(Seats.first(s), frontier)) {
                    blockers |= Long.lowestOneBit(s);
                }
            }
            if (author != null && author.log().revealed() == tick) {
                blockers |= awaited;
            }
        }

        boolean counts = blockers != 0
                && !isTurnBased
                && tick < length
                && tick <= deadlineTick - waits.lagTicks()
                && author != null
                && tick >= author.log().stint().firstTick();
        if (!counts || tick != stalledTick) {
            stallNs = 0;
        }
        stalledTick = counts ? tick : -1;
    }
}
