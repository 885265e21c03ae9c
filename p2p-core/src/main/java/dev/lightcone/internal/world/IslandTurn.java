package dev.lightcone.internal.world;

import dev.lightcone.Game;
import dev.lightcone.Profile;
import dev.lightcone.Rewind;
import dev.lightcone.Rewindable;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.internal.space.ActorSet;
import dev.lightcone.math.RandomStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the turns of plain and spatial games share: an island, its actions, random numbers, effects and rewinding. */
abstract sealed class IslandTurn implements Turn permits PlainTurn, SpatialTurn {
    private static final Profile NAMELESS = Profile.named("");

    private final Game game;
    private final Setup setup;
    private final Actions source;
    private final Island island;
    private final IslandActions actions;
    private final TickRandom[] randoms;
    private final Effects effects = new Effects();
    private final @Nullable Rewinder rewinder;
    private long tick;

    IslandTurn(Game game, Setup setup, int actors, Actions actions) {
        this.game = game;
        this.setup = setup;
        source = actions;
        this.actions = new IslandActions(actions, setup.seats());
        island = new Island(setup.seats(), actors);
        randoms = new TickRandom[actors];
        Arrays.setAll(randoms, actor -> new TickRandom(setup.seed(), actor));
        rewinder = game instanceof Rewindable posed ? new Rewinder(posed, setup.rules(), island, actors) : null;
    }

    final Island island() {
        return island;
    }

    final Effects effects() {
        return effects;
    }

    /** Steps the island, whose actions are known. */
    final void play(long tick) {
        this.tick = tick;
        actions.read(island.seats(), tick);
        try {
            for (int i = 0; rewinder != null && i < island.size(); i++) {
                rewinder.record(island.actor(i), tick, arrival(island.actor(i)) != null);
            }
            game.step(this);
        } catch (GameFault e) {
            throw e; // An ActorGame knows which of its actors failed.
        } catch (Throwable e) {
            throw new GameFault(tick, island.actor(0), "step", e);
        }
        if (rewinder != null && rewinder.isOpen()) {
            throw new GameFault(tick, island.actor(0), "the step left a rewind open; use try-with-resources");
        }
    }

    /** Tells the observer of the step just played. */
    final void report(World.Observer observer) {
        observer.onStep(game, this);
        if (actions.presentSeats() != 0) {
            observer.onIsland(tick, actions.presentSeats());
        }
        effects.deliver(tick, observer);
    }

    /** Forgets what a step that failed has left here. */
    final void restart() {
        effects.discard();
        if (rewinder != null) {
            rewinder.abandon();
        }
    }

    /** Takes over an actor's poses from another instance, and lets it draw a tick's random numbers again. */
    final void adopt(int actor, IslandTurn other) {
        randoms[actor].restart();
        if (rewinder != null) {
            rewinder.adopt(actor, Objects.requireNonNull(other.rewinder));
        }
    }

    /** Forgets whoever had the number before. */
    final void onBirth(int actor) {
        randoms[actor].restart();
        if (rewinder != null) {
            rewinder.onBirth(actor);
        }
    }

    /** Writes those of some actors, each after its number; or, given null, those of all. */
    final void savePoses(DataOutput out, long settledTick, @Nullable ActorSet some) throws IOException {
        if (rewinder != null) {
            rewinder.save(out, settledTick, some);
        }
    }

    final void loadPoses(DataInput in, long settledTick, boolean areNumbered) throws IOException {
        if (rewinder != null) {
            rewinder.load(in, settledTick, areNumbered);
        }
    }

    final int member(int actor) {
        if (!island.contains(actor)) {
            throw new IllegalArgumentException("actor " + actor + " isn't in this turn's island");
        }
        return actor;
    }

    @Override
    public final long tick() {
        return tick;
    }

    @Override
    public final int size() {
        return island.size();
    }

    @Override
    public final int actor(int index) {
        return island.actor(index);
    }

    @Override
    public final boolean contains(int actor) {
        return island.contains(actor);
    }

    @Override
    public final boolean isPresent(int actor) {
        return actions.isPresent(member(actor));
    }

    @Override
    public final Presence presence(int actor) {
        if (isPresent(actor)) {
            return Presence.PRESENT;
        }
        return actor < setup.seats() ? source.absence(actor, tick) : Presence.FREE;
    }

    @Override
    public final Profile profile(int actor) {
        if (member(actor) >= setup.seats()) {
            return NAMELESS;
        }
        return Objects.requireNonNullElse(source.profile(actor, tick), setup.profile(actor));
    }

    @Override
    public final ByteBuffer input(int actor) {
        return actions.input(member(actor));
    }

    @Override
    public final int commandCount(int actor) {
        return actions.commandCount(member(actor));
    }

    @Override
    public final ByteBuffer command(int actor, int index) {
        return actions.command(member(actor), index);
    }

    @Override
    public final RandomStream random(int actor) {
        return randoms[member(actor)].at(tick);
    }

    @Override
    public final void emit(Object effect) {
        effects.add(effect);
    }

    @Override
    public final Rewind rewind(int actor) {
        if (rewinder == null) {
            throw new IllegalStateException("only a game that implements Rewindable can rewind");
        }
        return rewinder.open(member(actor), tick, actions.viewLag(actor));
    }
}
