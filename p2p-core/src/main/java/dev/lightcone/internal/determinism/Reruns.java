package dev.lightcone.internal.determinism;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Setup;
import dev.lightcone.internal.desync.StateDiff;
import dev.lightcone.internal.desync.StateView;
import dev.lightcone.internal.strict.SphereGuard;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.GameFault;
import dev.lightcone.internal.world.World;
import dev.lightcone.math.RandomStream;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The ways of playing the script again. Each returns where it first left the trace, or null. */
final class Reruns {
    private final Setup setup;
    private final GameFactory<?> factory;
    private final Script script;
    private final Trace trace;
    private final Checkpoint state = new Checkpoint();

    Reruns(Setup setup, GameFactory<?> factory, Script script, Trace trace) {
        this.setup = setup;
        this.factory = factory;
        this.script = script;
        this.trace = trace;
    }

    /** Plays tick by tick, with every step watched. It goes a tick past a trace that a fault cut short. */
    @Nullable
    Difference inOrder() {
        try {
            World<Game> world = newWorld(each -> SphereGuard.around(factory.create(each), each.seats()));
            Difference difference = compare(world);
            while (difference == null && world.advance(world.settledTick()) > 0) {
                difference = compare(world);
            }
            return difference;
        } catch (GameFault fault) {
            return Difference.of(fault);
        }
    }

    /** Moves to a new world before every tick, so that nothing survives but what was saved. */
    @Nullable
    Difference reloading() {
        World<?> world = newWorld(factory);
        try {
            Difference difference = compare(world);
            while (difference == null && world.settledTick() < trace.ticks()) {
                world = newWorld(factory);
                state.restore(world);
                difference = compare(world);
                if (difference == null) {
                    world.advance(world.settledTick());
                    difference = compare(world);
                }
            }
            return difference;
        } catch (IOException e) {
            return new Difference(state.tick() - 1, GameFault.NO_ACTOR, String.valueOf(e.getMessage()), null, e);
        } catch (GameFault fault) {
            return Difference.of(fault);
        }
    }

    /** Lets islands run ahead of each other at random, and levels them now and then to compare all of the state. */
    @Nullable
    Difference shuffled(long seed) {
        RandomStream random = new RandomStream(seed);
        LaggingActions actions = new LaggingActions(script, setup.seats());
        try {
            World<?> world = new World<>(setup, factory, actions, World.Observer.NONE, random);
            Difference difference = null;
            while (difference == null && world.isSpatial() && !world.isOver() && world.settledTick() < trace.ticks()) {
                long levelTick = Math.min(trace.ticks(), world.settledTick() + (1 << random.nextInt(9)));
                while (actions.releaseSome(levelTick, random)) {
                    world.advance(levelTick - 1);
                }
                difference = compareInstances(world);
            }
            return difference;
        } catch (GameFault fault) {
            return Difference.of(fault);
        }
    }

    /** Plays up to the end of a tick, in the plainest way, to have a state to set against a differing one. */
    StateView stateAfter(long tick) {
        World<?> world = newWorld(factory);
        for (long next = 0; next <= tick; next++) {
            world.advance(next);
        }
        state.capture(world);
        return StateView.of(state, world);
    }

    private <G extends Game> World<G> newWorld(GameFactory<G> games) {
        return new World<>(setup, games, script, World.Observer.NONE, null);
    }

    private @Nullable Difference compare(World<?> world) {
        state.capture(world);
        return state.tick() > trace.ticks() ? null : trace.compare(world, state);
    }

    /** The world has compared the actors' checksums itself. This covers passive and global state. */
    private @Nullable Difference compareInstances(World<?> world) {
        StateView settled = StateView.of(world.settledGame());
        StateView live = StateView.of(world.game());
        if (Arrays.equals(settled.game(), live.game())) {
            return compare(world);
        }
        String details = StateDiff.describe("in order", settled, "shuffled", live);
        return Difference.of(
                world.settledTick() - 1,
                GameFault.NO_ACTOR,
                "by then, state outside the checksums differs\n" + details);
    }
}
