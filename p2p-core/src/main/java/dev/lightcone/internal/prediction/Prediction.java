package dev.lightcone.internal.prediction;

import dev.lightcone.Game;
import dev.lightcone.MatchEvent;
import dev.lightcone.Rules;
import dev.lightcone.Turn;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.event.Stats;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.world.Actions;
import dev.lightcone.internal.world.Branch;
import dev.lightcone.internal.world.GameFault;
import dev.lightcone.internal.world.Instance;
import dev.lightcone.internal.world.OwnActions;
import dev.lightcone.internal.world.World;
import java.util.Objects;
import org.agrona.concurrent.NanoClock;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a branch of the game between the confirmed timeline and the clock. Only the seats in this one's reach are
 * guessed, and the branch is copied afresh only when it has gone wrong.
 *
 * @param <G> the game
 */
public final class Prediction<G extends Game> {
    /** Hears of the predicted steps that the confirmed timeline hasn't made yet. */
    public interface Listener {
        void onStep(Game game, Turn turn);

        void onBirth(Game game, int actor, long tick);

        void onEffect(long tick, int actor, Object effect);
    }

    private final int window;
    private final int idleTicks;
    private final Guesses guesses;
    private final PendingEffects effects;
    private final ReplayBudget budget;
    private final Stats stats;
    private final Events events;
    private final Listener listener;

    private @Nullable Branch<G> branch;
    private @Nullable World<G> followed;
    private boolean isWrong;
    private long neededTick;

    // After a fault, the branch stops short of it until the confirmed timeline moves.
    private long faultFrontier = -1;
    private long faultTick;
    private boolean hasWarned;

    public Prediction(
            Rules rules,
            Actions known,
            OwnActions own,
            PendingEffects effects,
            NanoClock clock,
            Stats stats,
            Events events,
            Listener listener) {
        this.effects = effects;
        budget = new ReplayBudget(clock);
        this.stats = stats;
        this.events = events;
        this.listener = listener;
        window = rules.prediction();
        idleTicks = Timings.IDLE_PREDICTION_SECONDS * rules.tickRate();
        guesses = new Guesses(rules, known, own);
    }

    /** Called with each new world. The first creates the branch, which in mid-match could take many frames. */
    public void prepare(World<G> world) {
        stop();
        if (window > 0 && branch == null) {
            branch = world.branch(guesses, new Steps());
        }
    }

    /** Returns the instance to draw: the branch, unless the world is further on. */
    public Instance<G> shown(World<G> world, int seat) {
        return branch != null && followed == world && branch.frontier(seat) >= world.frontier(seat) ? branch : world;
    }

    /** Called when a verdict may have changed actions that counted as known. */
    public void onVerdict() {
        isWrong = true;
    }

    /** Gives up the branch, and cancels its effects. */
    public void stop() {
        followed = null;
        effects.cancelAll();
    }

    /**
     * Runs ahead of a world that has just been stepped as far as it can, and returns how many steps that took.
     *
     * @param isWaiting whether the world waits for another seat, rather than being on time or catching up
     */
    public int update(World<G> world, int seat, long dueTick, boolean isWaiting) {
        if (branch == null) {
            return 0;
        }

        int steps;
        try {
            steps = run(branch, world, seat, dueTick, isWaiting);
        } catch (GameFault first) {
            steps = retreat(branch, world, seat, dueTick, first);
        }
        effects.settle(world, shown(world, seat));
        return steps;
    }

    private int run(Branch<G> ahead, World<G> world, int seat, long dueTick, boolean isWaiting) {
        long confirmed = world.frontier(seat);
        long stopTick = confirmed == faultFrontier ? faultTick : Long.MAX_VALUE;
        long lastTick = Math.min(dueTick, Math.min(confirmed + window, stopTick) - 1);
        boolean isFollowing = followed == world;
        long lead = ahead.frontier(seat) - confirmed;
        boolean isNeeded = isWaiting || (isFollowing && (lead > 0 || guesses.isAhead()));
        neededTick = isNeeded ? dueTick : neededTick;
        if (isFollowing && !isWrong && lead >= -window && guesses.verify() && ahead.follow(seat, lastTick)) {
            // Following for a while is cheaper than a copy whenever a short link falls a tick behind.
            followed = dueTick - neededTick <= idleTicks ? world : null;
            return followed == null ? 0 : extend(ahead, seat, lastTick);
        }
        followed = null;
        if (!isNeeded || stopTick <= confirmed) {
            return 0;
        }
        if (!isFollowing) {
            guesses.forbid();
        }
        effects.doubtAll();
        guesses.restart(ahead.game());
        ahead.copyFrom(world);
        ahead.follow(seat, lastTick);
        followed = world;
        isWrong = false;
        int steps = extend(ahead, seat, lastTick);
        if (isFollowing) {
            stats.onCorrection((int) (ahead.frontier(seat) - confirmed));
        }
        return steps;
    }

    private int extend(Branch<G> ahead, int seat, long lastTick) {
        budget.start();
        int steps = 0;
        for (long tick = ahead.frontier(seat); tick <= lastTick && ahead.frontier(seat) == tick; tick++) {
            if (steps > 0 && !budget.getAsBoolean()) {
                return steps;
            }
            guesses.allow(ahead.seatsInReach(seat, tick), tick);
            steps += ahead.advance(tick, budget);
        }
        // Far actors move when their actions come.
        return steps > 0 ? steps : ahead.advance(lastTick, budget);
    }

    /** Goes as far as the tick before the fault, which is nearer to the last picture than the confirmed game is. */
    private int retreat(Branch<G> ahead, World<G> world, int seat, long dueTick, GameFault fault) {
        if (!hasWarned) {
            hasWarned = true;
            events.add(
                    MatchEvent.Type.WARNING,
                    MatchEvent.Reason.PREDICTION_FAULT,
                    -1,
                    fault.tick(),
                    "the predicted game failed " + fault.getMessage() + origin(fault)
                            + ", and stops short of that tick");
        }
        followed = world;
        isWrong = true;
        faultFrontier = world.frontier(seat);
        faultTick = fault.tick();
        try {
            return run(ahead, world, seat, dueTick, true);
        } catch (GameFault again) {
            followed = null;
            faultTick = 0;
            return 0;
        }
    }

    private static String origin(GameFault fault) {
        Throwable cause = fault.getCause();
        return cause == null || cause.getStackTrace().length == 0 ? "" : " in " + cause.getStackTrace()[0];
    }

    private final class Steps implements World.Observer {
        private int actor;
        private boolean isNews;

        @Override
        public void onStep(Game game, Turn turn) {
            actor = turn.actor(0);
            isNews = Objects.requireNonNull(followed).frontier(actor) <= turn.tick();
            if (isNews) {
                listener.onStep(game, turn);
            }
        }

        @Override
        public void onBirth(Game game, int child, long tick) {
            if (isNews) {
                listener.onBirth(game, child, tick);
            }
        }

        @Override
        public void onIsland(long tick, long seats) {}

        @Override
        public void onEffect(long tick, Object effect) {
            if (isNews) {
                listener.onEffect(tick, actor, effect);
            }
        }

        @Override
        public void onSettled(long ticks) {}
    }
}
