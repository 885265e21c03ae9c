package dev.lightcone.actor;

import dev.lightcone.Sphere;
import dev.lightcone.Turn;
import dev.lightcone.internal.space.Geometry;
import dev.lightcone.internal.space.Speed;
import dev.lightcone.internal.state.Layout;
import dev.lightcone.internal.state.Parts;
import dev.lightcone.internal.state.Words;
import dev.lightcone.internal.world.Population;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A thing in an {@link ActorGame}: a hero, a soldier, a rocket, a coin.
 *
 * <p>Its fields are its state, and are saved, compared and copied for it. They may be primitives and enums, and final
 * arrays and objects of those, which it shares with nobody. An array of objects keeps its elements for the whole match.
 * Mark anything else {@code transient}, and let no step change that.
 *
 * <p>In a step it may read and change the actors that {@link #near} and {@link #find} give it, and keeps none of them
 * beyond that step: keep a {@link #number()} instead. The same object later serves another actor.
 */
public abstract class Actor {
    /** The centre of its sphere, which holds all that it can affect in its next step. */
    public int x;

    public int y;
    /** A flat game leaves this at 0. */
    public int z;

    public int radius;

    private final Layout layout = Layout.of(getClass());
    /** Its sphere when the tick began. */
    final Sphere start = new Sphere();

    private @Nullable Engine engine;
    private int number;
    Speed speed = Speed.STILL;
    Pool[] pools = {};
    Parts parts = Parts.NONE;
    int commander = Population.NOBODY;
    int fuel;
    /** The tick that a spawn of the world's waits for; else 0. */
    long arrivalTick;

    protected Actor() {}

    /** Advances it by one tick. An island's actors step in the order of their numbers, after all of its commands. */
    protected void step(Turn turn) {}

    /**
     * Receives a command of its commander's: an {@link Order} that names it, or for a seat's own actor any other. A
     * cheater may send any bytes. The buffer is valid during the call.
     */
    protected void onCommand(Turn turn, ByteBuffer command) {}

    /** Returns the number by which a {@link Turn} and a {@link dev.lightcone.Match} know it. A seat's is its seat. */
    public final int number() {
        return number;
    }

    /** Returns the seat that it takes commands from, or -1. All of a seat's actors step together, wherever they are. */
    public final int commander() {
        return commander;
    }

    /** Returns the fuel that it had when the tick began: see {@link Kind#withBurst}. */
    public final int fuel() {
        return fuel;
    }

    /** Returns whether it hasn't ended. */
    public final boolean isLiving() {
        return engine().census.isLiving(number);
    }

    /**
     * Removes it from the game: it steps no more, and is no longer found.
     *
     * @throws IllegalStateException for a seat's own actor, or outside a step of its island
     */
    public final void end() {
        engine().end(this);
    }

    /**
     * Returns a new child where this actor began the tick, with no commander; or null if the pool has no free number.
     * The child first steps in the next tick. How far it is moved or grown before that counts against its speed.
     *
     * <p>In the game's constructor, a child is there from tick 0, and may be put anywhere.
     *
     * @throws IllegalArgumentException if this actor's {@link Kind} has no such children
     */
    public final <A extends Actor> @Nullable A spawn(Class<A> type) {
        return type.cast(engine().spawn(Pool.of(type, pools, this), this, Population.NOBODY));
    }

    /** Does as {@link #spawn}, but the child has this actor's commander. */
    public final <A extends Actor> @Nullable A recruit(Class<A> type) {
        return type.cast(engine().spawn(Pool.of(type, pools, this), this, commander));
    }

    /**
     * Moves it straight towards a point in the plane, by no more than the distance, or than its speed and fuel still
     * allow in this tick. Returns whether it is there.
     *
     * @throws IllegalStateException outside an actor's step
     */
    public final boolean moveTowards(int targetX, int targetY, int distance) {
        engine().requireTurn();
        long dx = (long) targetX - x;
        long dy = (long) targetY - y;
        long length = Geometry.length(dx, dy, 0);
        long stride = Math.max(0, Math.min(distance, speed.growth(fuel, 1) - moved()));
        if (length <= stride) {
            x = targetX;
            y = targetY;
            return true;
        }
        int stepX = (int) (dx * stride / length);
        int stepY = (int) (dy * stride / length);
        // Rounding down would hold it still for ever, with a last unit of fuel or at a speed of 1.
        if (stride > 0 && stepX == 0 && stepY == 0) {
            stepX = Math.abs(dx) >= Math.abs(dy) ? Long.signum(dx) : 0;
            stepY = stepX == 0 ? Long.signum(dy) : 0;
        }
        x += stepX;
        y += stepY;
        return false;
    }

    /** Books a jump to a point in the plane, where it will stand one horizon from now with its present radius. */
    public final void relocate(int targetX, int targetY) {
        engine().relocate(this, targetX, targetY);
    }

    /**
     * Returns the other living actors of a class whose centres were within a distance of this one's when the tick began,
     * nearest first and then by number. The list can't be changed, and is valid until this call of {@link #step} or
     * {@link #onCommand} returns. A rewind doesn't change it.
     *
     * @throws IllegalArgumentException if the distance is beyond the radius with which it began the tick
     */
    protected final <A extends Actor> List<A> near(Class<A> type, int distance) {
        return engine().near(this, type, distance);
    }

    /** Returns the actor with this number if it is of that class, lives, and is in this island; else null. */
    protected final <A extends Actor> @Nullable A find(Class<A> type, int actor) {
        return engine().find(type, actor);
    }

    /** Returns what its commander holds by {@link dev.lightcone.Match#input}; empty if there is none, or it is absent. */
    protected final ByteBuffer input() {
        return engine().turn().input(commander == Population.NOBODY ? number : commander);
    }

    /** Sends a number to this tick's {@link ActorGame#stepGlobal}, as an announcement of eight bytes. */
    protected final void announce(long message) {
        engine().announce(this, message);
    }

    @Override
    public String toString() {
        return getClass().getSimpleName() + " " + number;
    }

    final void enrol(Engine owner, int ownNumber, Speed ownSpeed, Pool[] ownPools) {
        if (engine != null) {
            throw new IllegalArgumentException(
                    "the factory of " + getClass().getSimpleName() + " must return a new actor on each call");
        }
        engine = owner;
        number = ownNumber;
        speed = ownSpeed;
        pools = ownPools;
    }

    /** Returns how far its sphere has moved plus grown in this tick. */
    final long moved() {
        return Geometry.length((long) x - start.x(), (long) y - start.y(), (long) z - start.z())
                + radius
                - start.radius();
    }

    final Words read(Words out) {
        out.clear().add(x).add(y).add(z).add(radius).add(commander).add(fuel).add(arrivalTick);
        Pool.read(pools, out);
        layout.read(this, out);
        return out;
    }

    final void write(Words in) {
        x = (int) in.rewind().take();
        y = (int) in.take();
        z = (int) in.take();
        radius = (int) in.take();
        commander = (int) in.take();
        fuel = (int) in.take();
        arrivalTick = in.take();
        Pool.write(pools, in);
        layout.write(this, in);
    }

    final void dumpTo(StringBuilder out) {
        String prefix = getClass().getSimpleName() + " " + number + ".";
        out.append(prefix + "sphere=(" + x + ", " + y + ", " + z + ") radius " + radius + "\n");
        out.append(prefix + "commander=" + commander + "\n" + prefix + "fuel=" + fuel + "\n");
        layout.dump(this, prefix, out);
    }

    private Engine engine() {
        if (engine == null) {
            throw new IllegalStateException("this actor is in no game; spawn it rather than construct it");
        }
        return engine;
    }
}
