package dev.lightcone.internal.world;

import dev.lightcone.Copyable;
import dev.lightcone.Game;
import java.io.IOException;
import java.util.function.BooleanSupplier;

/**
 * A further instance of a game, which starts from a world's live one and is stepped over other actions. It checks
 * nothing, and what its global state emits is dropped. After a {@link GameFault}, only a new copy makes it usable.
 *
 * @param <G> the game
 */
public final class Branch<G extends Game> implements Instance<G> {
    private final G game;
    private final Stepper stepper;
    private final StateBuffer state = new StateBuffer();

    Branch(G game, Stepper stepper) {
        this.game = game;
        this.stepper = stepper;
    }

    @Override
    public G game() {
        return game;
    }

    @Override
    public long frontier(int actor) {
        return stepper.frontier(actor);
    }

    /** Starts over from the live instance, with each actor at its own frontier. */
    public void copyFrom(World<G> world) {
        try {
            if (!stepper.copiesTheGame()) {
                copyGame(world.game());
            }
        } catch (Throwable e) {
            String method = game instanceof Copyable ? "copyFrom" : "save or load";
            throw new GameFault(world.settledTick(), GameFault.NO_ACTOR, method, e);
        }
        stepper.copyFrom(world.live());
    }

    /**
     * Makes sure of all that the seat could meet up to the tick. Called before each {@link #advance}; if it returns false,
     * only a new copy will do.
     */
    public boolean follow(int seat, long tick) {
        return stepper.follow(seat, tick);
    }

    /** Does as {@link World#advance(long, BooleanSupplier)}. */
    public int advance(long dueTick, BooleanSupplier hasTime) {
        return stepper.advance(dueTick, hasTime);
    }

    /** Does as {@link World#seatsInReach}. */
    public long seatsInReach(int seat, long tick) {
        return stepper.seatsInReach(seat, tick);
    }

    @SuppressWarnings("unchecked") // A game that names another class than its own fails here, as a fault.
    private void copyGame(G source) throws IOException {
        if (game instanceof Copyable) {
            ((Copyable<G>) game).copyFrom(source);
            return;
        }
        state.clear();
        source.save(state);
        StateReader in = state.input();
        game.load(in);
        if (in.available() > 0) {
            throw new IOException("load left " + in.available() + " bytes of the state unread");
        }
    }
}
