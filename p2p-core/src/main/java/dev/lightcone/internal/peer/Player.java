package dev.lightcone.internal.peer;

import dev.lightcone.internal.codecs.action.ActionEncoder;
import dev.lightcone.internal.log.Author;
import dev.lightcone.internal.log.Controls;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.pace.MatchClock;
import dev.lightcone.internal.pace.Pace;
import dev.lightcone.internal.pace.RenderTimes;
import dev.lightcone.internal.verdict.Assembly;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.world.World;
import org.jspecify.annotations.Nullable;

/** One poll's play: steps what it can, reveals what it may, binds what is due, and finds out whom it waits for. */
final class Player {
    private static final int LAG_UNITS = 256;
    private static final int MOST_LAG = ActionEncoder.viewLagMaxValue();

    private final Assembly assembly;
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
    private long awaited;
    private long blockers;
    private long stalledTick = -1;
    private long stallNs;
    private double commandMoment;

    Player(Surroundings surroundings, Assembly assembly, Pace pace, MatchClock clock, RenderTimes renderTimes) {
        this.assembly = assembly;
        this.pace = pace;
        this.clock = clock;
        this.renderTimes = renderTimes;
        revealRule = new RevealRule(assembly);
        controls = surroundings.controls();
        stats = surroundings.stats();
        horizon = assembly.rules().horizonTicks();
        length = assembly.rules().length().orElse(Long.MAX_VALUE);
        isTurnBased = assembly.rules().thinkTime().isPresent();
    }

    /** Called when a log has grown or a verdict has passed. Without that, waiting costs nothing. */
    void onNews() {
        hasNews = true;
    }

    /** Called before the first of some commands is queued: it was aimed at what was on screen then. */
    void onCommand() {
        commandMoment = renderTimes.ideal();
    }

    /** Returns the seats that this peer's next tick waits for. */
    long blockers() {
        return blockers;
    }

    /** Returns the seats whose commitments this peer's next reveal waits for. */
    long awaited() {
        return awaited;
    }

    boolean isStalled() {
        return blockers != 0;
    }

    /** Called instead of {@link #play} while there is no world. */
    void rest() {
        awaited = 0;
        blockers = 0;
        stalledTick = -1;
        hasNews = true;
    }

    int play(World<?> world, Logs logs, @Nullable Author author) {
        if (stalledTick >= 0) {
            stallNs += assembly.time().elapsedNs();
            stats.onStall((double) assembly.time().elapsedNs() / clock.tickNs(), stallNs);
        }
        if (world.isOver()) {
            rest();
            return 0;
        }
        pace.update(world, logs);
        boolean isChanged = hasNews || pace.stepLimit() != steppedUpTo;
        hasNews = false;
        steppedUpTo = pace.stepLimit();
        int work = isChanged ? world.advance(steppedUpTo) : 0;

        if (author != null && !world.isOver()) {
            SeatLog log = author.log();
            long revealed = log.revealed();
            work += isChanged ? reveal(world, logs, author) : 0;
            work += bind(world, logs, author);
            // A reveal may allow a step, which shrinks the cones, which may allow the next reveal.
            while (revealed < log.revealed() && revealed <= steppedUpTo && !world.isOver()) {
                revealed = log.revealed();
                work += world.advance(steppedUpTo);
                work += world.isOver() ? 0 : reveal(world, logs, author);
            }
        }
        if (isChanged || work > 0) {
            findBlockers(world, logs, author);
        }
        return work;
    }

    private int reveal(World<?> world, Logs logs, Author author) {
        SeatLog log = author.log();
        int work = 0;
        awaited = 0;
        while (log.revealed() < log.bound() && (awaited = revealRule.awaited(log.revealed(), logs, world)) == 0) {
            author.reveal();
            work++;
        }
        return work;
    }

    private int bind(World<?> world, Logs logs, Author author) {
        SeatLog log = author.log();
        long limit = Math.min(Math.min(pace.bindLimit(), length), world.frontier(assembly.seat()) + horizon);
        int work = 0;
        for (long tick = log.bound(); tick < limit; tick++, work++) {
            long delay = isTurnBased ? 0 : Math.max(0, tick - clock.tick());
            stats.onBind(delay);
            if (log.revealed() == tick && (awaited = revealRule.awaited(tick, logs, world)) == 0) {
                author.open(viewLag(tick, delay));
            } else {
                author.commit(viewLag(tick, delay));
            }
        }
        return work;
    }

    /** Held input gets a steady figure, so that an unchanged action stays one byte on the wire. */
    private int viewLag(long tick, long delay) {
        if (isTurnBased) {
            return 0;
        }
        double lag = controls.hasCommands() ? tick - commandMoment : delay + renderTimes.interpolationTicks();
        return (int) Math.max(0, Math.min(lag * LAG_UNITS + 0.5, MOST_LAG));
    }

    private void findBlockers(World<?> world, Logs logs, @Nullable Author author) {
        int seat = assembly.seat();
        long tick = world.frontier(seat);
        blockers = 0;
        boolean isWaiting = tick >= length || tick <= (isTurnBased ? pace.dueTick() : steppedUpTo);
        if (isWaiting && !world.isOver()) {
            boolean needsAll = isTurnBased || tick >= length;
            long reach =
                    needsAll ? Seats.all(assembly.rules().seats()) & ~Seats.of(seat) : world.seatsInReach(seat, tick);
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
                && author != null
                && tick >= author.log().stint().firstTick();
        if (!counts || tick != stalledTick) {
            stallNs = 0;
        }
        stalledTick = counts ? tick : -1;
    }
}
