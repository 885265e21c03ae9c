package dev.lightcone.internal.strict;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Setup;
import dev.lightcone.internal.desync.StateDiff;
import dev.lightcone.internal.desync.StateView;
import dev.lightcone.internal.world.Actions;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.GameFault;
import dev.lightcone.internal.world.World;
import dev.lightcone.math.RandomStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of ticks that the match has settled, to be played again in a fresh instance, in each way that would expose
 * one kind of mistake. All of them are legal, so a game that keeps its promises passes.
 */
final class Stretch {
    private static final String RELOADED = "Seen when the game was saved and loaded. Look for a field that save or load"
            + " leaves out, static state, a clock or an unseeded random generator";
    private static final String SHARED =
            "Seen when another instance was loaded. Look for a static field, or an object that the factory hands to each";
    private static final String AHEAD = "Seen when the islands ran ahead of the global state. Look for a step that"
            + " reads global state, or a stepWorld that reads actors";
    private static final String REORDERED = "Seen when some islands ran ahead of others. Look for a pickup or actor"
            + " that a step reaches outside its spheres, or a list, counter or random generator that islands share";

    private static final World.Observer INTOLERANT = new World.Observer() {
        @Override
        public void onIsland(long tick, long seats) {}

        @Override
        public void onEffect(long tick, Object effect) {}

        @Override
        public void onSettled(long ticks) {}

        @Override
        public void onStray(GameFault fault) {
            throw fault;
        }
    };

    private final Setup setup;
    private final GameFactory<?> factory;
    private final HeldActions actions;
    private final Checkpoint start;
    private final World<?> played;
    private final StateView expected;
    private final long lastTick;

    /** The world has just settled the stretch's last tick. */
    Stretch(Setup setup, GameFactory<?> factory, Actions actions, Checkpoint start, World<?> played) {
        this.setup = setup;
        this.factory = factory;
        this.actions = new HeldActions(actions);
        this.start = start;
        this.played = played;
        lastTick = played.settledTick() - 1;
        expected = view(played.settledGame());
    }

    /** Throws a {@link GameFault} at the first way of playing that ends elsewhere. */
    void check(RandomStream random) {
        World<?> reloaded = load(each -> SphereGuard.around(factory.create(each), each.seats()), null);
        requireExpected(played.settledGame(), SHARED);
        play(reloaded, world -> {}, RELOADED);
        if (played.isSpatial()) {
            play(load(factory, null), world -> world.advanceIslands(lastTick), AHEAD);
            long someSeats = 1L << random.nextInt(setup.seats());
            someSeats |= setup.seats() > 2 ? random.nextLong() : 0;
            playWithout(someSeats, random);
            playWithout(~someSeats, random);
        }
    }

    private void playWithout(long seats, RandomStream shuffle) {
        Consumer<World<?>> headStart = world -> {
            actions.hold(seats);
            world.advance(lastTick);
            actions.hold(0);
        };
        play(load(factory, shuffle), headStart, REORDERED);
    }

    private void play(World<?> world, Consumer<World<?>> headStart, String hint) {
        try {
            headStart.accept(world);
            world.advance(lastTick);
        } catch (GameFault fault) {
            String what = fault.getCause() instanceof SphereGuard.Trespass trespass
                    ? String.valueOf(trespass.getMessage())
                    : fault.what() + ". " + hint;
            throw new GameFault(fault.tick(), fault.actor(), what);
        }
        requireExpected(world.game(), hint);
    }

    private <G extends Game> World<G> load(GameFactory<G> games, @Nullable RandomStream shuffle) {
        World<G> world = new World<>(setup, games, actions, INTOLERANT, shuffle);
        try {
            start.restore(world);
        } catch (IOException e) {
            throw new GameFault(start.tick(), GameFault.NO_ACTOR, "load", e);
        }
        return world;
    }

    private void requireExpected(Game game, String hint) {
        StateView actual = view(game);
        if (!Arrays.equals(expected.game(), actual.game())) {
            String fields = StateDiff.describe("in the match", expected, "in a rerun", actual)
                    .lines()
                    .limit(3)
                    .map(String::strip)
                    .collect(Collectors.joining("; "));
            throw new GameFault(
                    lastTick,
                    GameFault.NO_ACTOR,
                    "the state differs after the ticks from " + start.tick() + " (" + fields + "). " + hint);
        }
    }

    private StateView view(Game game) {
        try {
            return StateView.of(game);
        } catch (RuntimeException e) {
            throw new GameFault(lastTick, GameFault.NO_ACTOR, "save", e);
        }
    }
}
