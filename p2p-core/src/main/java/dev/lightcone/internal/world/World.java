package dev.lightcone.internal.world;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Setup;
import dev.lightcone.SpatialGame;
import dev.lightcone.Turn;
import dev.lightcone.math.RandomStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.EOFException;
import java.io.IOException;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One peer's simulation of a match. Whatever the order in which actions become known, it reaches the state of the
 * serial run. For one thread. Every method that runs the game's code may throw {@link GameFault}.
 *
 * @param <G> the game
 */
public final class World<G extends Game> implements Instance<G> {
    /** Hears of steps, between them. */
    public interface Observer {
        /** Hears nothing. */
        Observer NONE = new Observer() {
            @Override
            public void onIsland(long tick, long seats) {}

            @Override
            public void onEffect(long tick, Object effect) {}

            @Override
            public void onSettled(long ticks) {}
        };

        /** The game has just stepped the turn, whose actors and tick may be read. Comes before all else of a step. */
        default void onStep(Game game, Turn turn) {}

        /** That step has spawned an actor, whose first tick is given. */
        default void onBirth(Game game, int actor, long tick) {}

        /** The live instance stepped an island with these present seats, of which there is at least one. */
        void onIsland(long tick, long seats);

        /** The live instance emitted an effect. */
        void onEffect(long tick, Object effect);

        /** The settled instance has completed so many ticks. {@link World#save} may be called from here. */
        void onSettled(long ticks);

        /** The live instance has strayed from the settled one in a way that the match survives, but players may see. */
        default void onStray(GameFault fault) {}
    }

    private final Setup setup;
    private final GameFactory<G> factory;
    private final G game;
    private final G settledGame;
    private final Simulation simulation;
    private final Stepper live;
    private final Progress progress;
    private final Instance<G> settled = new Settled();

    /**
     * Creates the game at tick 0.
     *
     * @param shuffle if given, picks among the legal orders of steps, to expose a game that depends on one
     */
    public World(
            Setup setup, GameFactory<G> factory, Actions actions, Observer observer, @Nullable RandomStream shuffle) {
        this.setup = setup;
        this.factory = factory;
        try {
            game = Objects.requireNonNull(factory.create(setup), "the factory returned null");
            if (game instanceof SpatialGame liveGame) {
                settledGame = factory.create(setup);
                simulation =
                        new SpatialSimulation(liveGame, (SpatialGame) settledGame, setup, actions, observer, shuffle);
            } else {
                settledGame = game;
                simulation = new PlainSimulation(game, setup, actions, observer);
            }
        } catch (GameFault e) {
            throw e;
        } catch (Throwable e) {
            throw new GameFault(0, GameFault.NO_ACTOR, "creation", e);
        }
        live = simulation.live();
        progress = live.progress();
    }

    /** Creates one more instance of the game, which is of use once it has {@linkplain Branch#copyFrom copied} a world. */
    public Branch<G> branch(Actions actions, Observer observer) {
        try {
            G other = Objects.requireNonNull(factory.create(setup), "the factory returned null");
            GameFault.unlessNewAndEqual(other != game && other != settledGame);
            return new Branch<>(other, simulation.branch(other, actions, observer));
        } catch (GameFault e) {
            throw e;
        } catch (Throwable e) {
            throw new GameFault(0, GameFault.NO_ACTOR, "creation", e);
        }
    }

    /** Returns the live instance, whose actors stand at their own frontiers. */
    @Override
    public G game() {
        return game;
    }

    /** Returns the instance that stands at {@link #settledTick()}; for a plain game, the live one. */
    public G settledGame() {
        return settledGame;
    }

    public Instance<G> settled() {
        return settled;
    }

    public boolean isSpatial() {
        return simulation instanceof SpatialSimulation;
    }

    public int actors() {
        return simulation.actors();
    }

    @Override
    public long frontier(int actor) {
        return live.frontier(actor);
    }

    /** Returns the lowest frontier, which is how many ticks the settled instance has completed. */
    public long settledTick() {
        return progress.ticks();
    }

    public Checksums checksums() {
        return simulation.checksums();
    }

    /** Makes every legal step of the ticks up to {@code dueTick}, and returns how many live islands that stepped. */
    public int advance(long dueTick) {
        return advance(dueTick, () -> true);
    }

    /** The same, but between two ticks it stops if {@code hasTime} says so. */
    public int advance(long dueTick, BooleanSupplier hasTime) {
        return live.advance(dueTick, hasTime);
    }

    /** Steps a spatial game's islands, and leaves its global state for the next {@link #advance}: a legal order too. */
    public void advanceIslands(long dueTick) {
        if (live instanceof Scheduler scheduler) {
            scheduler.advanceIslands(dueTick, () -> true);
        }
    }

    /** Returns whether the settled instance has ended the match, or reached the rules' length. */
    public boolean isOver() {
        return progress.isOver();
    }

    /** Returns a copy of what the game ended with; else nothing. */
    public byte[] result() {
        return progress.result();
    }

    /** Returns the other seats, present or not, in the seat's reach at a tick from its frontier on, as a bit mask. */
    public long seatsInReach(int seat, long tick) {
        return live.seatsInReach(seat, tick);
    }

    /**
     * Estimates for every seat the ticks from {@code nowTick} until it is in this seat's reach, from 0 to the limit.
     *
     * @param maxStaleness by seat, the most ticks that its frontier counts as trailing; negative counts as 0. The
     *     game's own actors count as trailing by at most the largest entry.
     */
    public void ticksUntilReach(int seat, long nowTick, int[] maxStaleness, int limit, int[] out) {
        simulation.ticksUntilReach(seat, nowTick, maxStaleness, limit, out);
    }

    /** Writes the checkpoint of the settled tick, equal on all peers: {@link #savePending}, then the game's bytes. */
    public void save(DataOutput out) throws IOException {
        savePending(out);
        try {
            settledGame.save(out);
        } catch (IOException e) {
            throw e;
        } catch (Throwable e) {
            throw new GameFault(settledTick(), GameFault.NO_ACTOR, "save", e);
        }
    }

    /** Writes the library's part of the checkpoint: the tick, the end, broadcasts, relocations and poses. */
    public void savePending(DataOutput out) throws IOException {
        simulation.savePending(out);
    }

    /** Brings a fresh world to an untrusted checkpoint. After an exception the world is of no use. */
    public void load(DataInput in) throws IOException {
        try {
            simulation.load(in);
        } catch (EOFException e) {
            throw new IOException("the state is cut short, or the game's load reads more than its save writes", e);
        } catch (IOException e) {
            throw e;
        } catch (Throwable e) {
            // Even an Error: a game may size an array by a count that it has just read.
            throw new IOException("the state can't be loaded: " + e, e);
        }
    }

    Stepper live() {
        return live;
    }

    private final class Settled implements Instance<G> {
        @Override
        public G game() {
            return settledGame;
        }

        @Override
        public long frontier(int actor) {
            Objects.checkIndex(actor, actors());
            return settledTick();
        }
    }
}
