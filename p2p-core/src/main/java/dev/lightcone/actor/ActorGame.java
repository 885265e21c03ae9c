package dev.lightcone.actor;

import dev.lightcone.Posed;
import dev.lightcone.Setup;
import dev.lightcone.SpatialGame;
import dev.lightcone.Sphere;
import dev.lightcone.Turn;
import dev.lightcone.WorldTurn;
import dev.lightcone.internal.space.ActorSet;
import dev.lightcone.internal.state.Parts;
import dev.lightcone.internal.world.Population;
import dev.lightcone.internal.world.Populations;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A {@link SpatialGame} that is written as {@link Actor}s. The library saves, loads, compares, dumps and copies it, and
 * predicts only the part that is near the player.
 *
 * <p>The subclass's own fields are the global state, by the same rules as an actor's. Only {@link #stepGlobal} may use
 * them in a step. There is no passive state: a pickup or a door is an actor that never moves.
 *
 * <p>For lag compensation, just add {@code implements Rewindable}: an actor's pose is its centre.
 *
 * @param <S> the class of the seats' own actors
 */
public abstract class ActorGame<S extends Actor> implements SpatialGame, Posed {
    private static final int POSE_LENGTH = 3;

    static {
        Populations.grant(game -> game.population());
    }

    private final int seats;
    private final Parts.Survey survey = new Parts.Survey();
    private final Engine engine;
    private final GameState state;

    /**
     * Creates the seats' actors, at the origin. The subclass's constructor then places them, and spawns what is there
     * from the start.
     *
     * @param worldKinds the pools that {@link #spawn} draws from
     * @throws IllegalArgumentException if all pools together have more than 65,536 numbers, or a field can't be saved
     */
    @SuppressWarnings("this-escape") // The state reads no field before the subclass's constructor has returned.
    protected ActorGame(Setup setup, Kind<S> seatKind, Kind<?>... worldKinds) {
        seats = setup.seats();
        engine = new Engine(setup, seatKind, Kind.distinct(worldKinds), survey);
        state = new GameState(this, engine.census, engine.worldPools, seats);
    }

    /** Advances the global state, once per tick and after all its islands. It hears of them only by announcements. */
    protected void stepGlobal(WorldTurn turn) {}

    /**
     * Called when the state jumps: after a load, and as a prediction starts over. It may drop what drawing has cached in
     * {@code transient} fields. Derive none from the global state here, which a prediction takes over in every tick.
     */
    protected void onReplaced() {}

    /**
     * Returns a new actor of the world's, at the origin; or null if the pool has no free number. From
     * {@link #stepGlobal} it may be put anywhere, and arrives one horizon later. From the constructor it is there at once.
     *
     * @throws IllegalArgumentException if the constructor was given no such kind
     * @throws IllegalStateException anywhere else
     */
    protected final <A extends Actor> @Nullable A spawn(Class<A> type) {
        return type.cast(engine.spawn(Pool.of(type, engine.worldPools, this), null, Population.NOBODY));
    }

    /** Returns a seat's own actor. Like {@link #find} and {@link #all}, it is for drawing, bots and the constructor. */
    @SuppressWarnings("unchecked") // The seats' kind makes no other.
    public final S seat(int seat) {
        engine.requireNoStep();
        return (S) engine.census.actor(Objects.checkIndex(seat, seats));
    }

    /** Returns the actor with this number if it is of that class, and lives or is coming; else null. */
    public final <A extends Actor> @Nullable A find(Class<A> type, int actor) {
        return engine.find(type, actor);
    }

    /** Returns a new list of the living actors of a class, by number. They may be other objects after the next poll. */
    public final <A extends Actor> List<A> all(Class<A> type) {
        return list(type, false);
    }

    /** The same for the world's spawns that have yet to arrive, so that they can be shown as coming. */
    public final <A extends Actor> List<A> coming(Class<A> type) {
        return list(type, true);
    }

    @Override
    public final void step(Turn turn) {
        engine.step(turn);
    }

    @Override
    public final void stepWorld(WorldTurn turn) {
        engine.stepGlobal(this, turn);
        state.onGlobalStep(turn.tick());
    }

    @Override
    public final void sphere(int actor, Sphere out) {
        Actor it = engine.census.actor(actor);
        out.set(it.x, it.y, it.z, it.radius);
    }

    /** Returns the actor's steady speed. */
    @Override
    public final int maxSpeed(int actor) {
        return engine.census.actor(actor).speed.steady();
    }

    @Override
    public final long checksum(int actor) {
        return state.checksum(actor);
    }

    /** Returns how many numbers the pools have, used or not. */
    @Override
    public final int gameActors() {
        return engine.census.numbers() - seats;
    }

    @Override
    public final void save(DataOutput out) throws IOException {
        state.save(out);
    }

    @Override
    public final void load(DataInput in) throws IOException {
        state.load(in);
        onReplaced();
    }

    @Override
    public final String dump() {
        return state.dump();
    }

    @Override
    public final int poseLength() {
        return POSE_LENGTH;
    }

    @Override
    public final void getPose(int actor, long[] out) {
        Actor it = engine.census.actor(actor);
        out[0] = it.x;
        out[1] = it.y;
        out[2] = it.z;
    }

    /** Serves a subclass that is {@link dev.lightcone.Rewindable}. */
    public final void setPose(int actor, long[] pose) {
        Actor it = engine.census.actor(actor);
        it.x = (int) pose[0];
        it.y = (int) pose[1];
        it.z = (int) pose[2];
    }

    private <A extends Actor> List<A> list(Class<A> type, boolean areComing) {
        engine.requireNoStep();
        List<A> actors = new ArrayList<>();
        for (int number = 0; number != ActorSet.NONE; number = engine.census.nextLiving(number + 1)) {
            Actor actor = engine.census.actor(number);
            if (type.isInstance(actor) && actor.arrivalTick > 0 == areComing) {
                actors.add(type.cast(actor));
            }
        }
        return actors;
    }

    private Population.Changing population() {
        engine.rest();
        state.onCreated(survey);
        return new ActorPopulation(engine, state, this::onReplaced);
    }
}
