package dev.lightcone.internal.determinism;

import dev.lightcone.Copyable;
import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.actor.ActorGame;
import dev.lightcone.internal.desync.StateDiff;
import dev.lightcone.internal.desync.StateView;
import dev.lightcone.internal.world.Actions;
import dev.lightcone.internal.world.Branch;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.GameFault;
import dev.lightcone.internal.world.World;
import dev.lightcone.math.RandomStream;
import java.util.Arrays;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Plays the script as prediction would if every guess were wrong: a branch runs astray, and is copied afresh. */
final class Rollbacks {
    private static final int WRONG_TICKS = 3;
    private static final int NOBODY = GameFault.NO_ACTOR;

    private final Setup setup;
    private final Script script;
    private final Trace trace;
    private final Checkpoint state = new Checkpoint();

    /** Which of the script's ticks the branch is given in place of its own, or -1. */
    private long borrowedTick = -1;

    Rollbacks(Setup setup, Script script, Trace trace) {
        this.setup = setup;
        this.script = script;
        this.trace = trace;
    }

    /** Returns whether a match could copy this game by its own code, or its author means one to. */
    private static boolean apply(Setup setup, Game game) {
        return !(game instanceof ActorGame) && (setup.rules().prediction() > 0 || game instanceof Copyable);
    }

    /** Returns where a copy first differed from its original, or disturbed it; else null. */
    <G extends Game> @Nullable Difference play(GameFactory<G> factory) {
        RandomStream random = new RandomStream(setup.seed());
        try {
            World<G> world = new World<>(setup, factory, script, World.Observer.NONE, null);
            Branch<G> branch = apply(setup, world.game()) ? world.branch(new Borrowed(), World.Observer.NONE) : null;
            Difference difference = null;
            while (branch != null && difference == null && world.settledTick() < trace.ticks()) {
                difference = playTick(world, branch, random.nextInt(trace.ticks()));
            }
            return difference;
        } catch (GameFault fault) {
            return Difference.of(fault);
        }
    }

    private <G extends Game> @Nullable Difference playTick(World<G> world, Branch<G> branch, long wrongTick) {
        long tick = world.settledTick();
        branch.copyFrom(world);
        Difference difference = compare(tick - 1, world, branch, "the copy differs from its original");
        if (difference != null) {
            return difference;
        }
        StateView before = StateView.of(world.game());
        branch.advance(tick, () -> true);
        StateView stepped = StateView.of(branch.game());
        runAstray(branch, tick, wrongTick);
        difference = compare(tick, before, StateView.of(world.game()), "stepping the copy changed its original");
        if (difference != null) {
            return difference;
        }
        world.advance(tick);
        state.capture(world);
        difference = compare(tick, StateView.of(world.game()), stepped, "the copy stepped unlike its original");
        return difference != null ? difference : trace.compare(world, state);
    }

    /** A game may fail on actions that never happened, as it may in a match. */
    private void runAstray(Branch<?> branch, long tick, long wrongTick) {
        borrowedTick = wrongTick;
        try {
            branch.advance(tick + WRONG_TICKS, () -> true);
        } catch (GameFault expected) {
            // The next copy must mend whatever that has left behind.
        } finally {
            borrowedTick = -1;
        }
    }

    private static @Nullable Difference compare(long tick, World<?> world, Branch<?> branch, String what) {
        return compare(tick, StateView.of(world.game()), StateView.of(branch.game()), what);
    }

    private static @Nullable Difference compare(long tick, StateView right, StateView actual, String what) {
        return Arrays.equals(right.game(), actual.game())
                ? null
                : Difference.of(tick, NOBODY, what + "\n" + StateDiff.describe("expected", right, "found", actual));
    }

    private final class Borrowed implements Actions {
        @Override
        public boolean isKnown(int seat, long tick) {
            return script.isKnown(seat, source(tick));
        }

        @Override
        public boolean read(int seat, long tick, DirectBuffer view) {
            return script.read(seat, source(tick), view);
        }

        @Override
        public Turn.Presence absence(int seat, long tick) {
            return script.absence(seat, source(tick));
        }

        private long source(long tick) {
            return borrowedTick < 0 ? tick : borrowedTick;
        }
    }
}
