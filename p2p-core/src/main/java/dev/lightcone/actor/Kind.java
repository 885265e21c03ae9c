package dev.lightcone.actor;

import dev.lightcone.internal.Check;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.space.Speed;
import dev.lightcone.internal.state.Parts;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * A class of actors: how many one owner may have, how fast they go, and what they spawn.
 *
 * <p>Immutable: each {@code with} method returns a copy, or throws {@link IllegalArgumentException} with the reason.
 *
 * @param <A> the actors' class
 */
public final class Kind<A extends Actor> {
    final int poolSize;
    final Supplier<A> factory;
    final Class<?> type;
    final Speed speed;
    final List<Kind<?>> children;

    private Kind(int poolSize, Supplier<A> factory, Class<?> type, Speed speed, List<Kind<?>> children) {
        this.poolSize = poolSize;
        this.factory = factory;
        this.type = type;
        this.speed = speed;
        this.children = children;
    }

    /** Returns a kind of which each owner has one, such as a seat's own actor. */
    public static <A extends Actor> Kind<A> of(Supplier<A> factory) {
        return of(1, factory);
    }

    /**
     * Returns a kind that never moves and spawns nothing.
     *
     * @param poolSize how many numbers each owner has for it. One is taken from a spawn until a horizon after that
     *     actor's end, and an unused one costs only memory.
     * @param factory makes a new and equal actor on each call; every spawn starts in that state
     * @throws IllegalArgumentException also if the class has a field that can't be saved
     */
    public static <A extends Actor> Kind<A> of(int poolSize, Supplier<A> factory) {
        A sample = factory.get();
        new Parts.Survey().of(sample);
        return new Kind<>(
                Check.range("poolSize", poolSize, 1, Limits.GAME_ACTORS),
                factory,
                sample.getClass(),
                Speed.STILL,
                List.of());
    }

    /** Sets the most that an actor's sphere moves plus grows in a tick, for as long as it likes. */
    public Kind<A> withSpeed(int steady) {
        Check.range("the speed", steady, 0, Integer.MAX_VALUE);
        return with(new Speed(steady, Math.max(steady, speed.burst()), speed.maxFuel()), children);
    }

    /**
     * Lets an actor go faster for a while. Each unit beyond its steady speed burns one of fuel, and each below it refills
     * one. Others enter lockstep with it sooner by that distance, and not by that speed.
     */
    public Kind<A> withBurst(int burstSpeed, int maxFuel) {
        Check.range("the burst speed", burstSpeed, speed.steady(), Integer.MAX_VALUE);
        return with(
                new Speed(speed.steady(), burstSpeed, Check.range("maxFuel", maxFuel, 0, Integer.MAX_VALUE)), children);
    }

    /** Gives each actor a pool of each of these kinds. None of their speeds or fuel may be above this kind's. */
    public Kind<A> withChildren(Kind<?>... kinds) {
        return with(speed, distinct(kinds));
    }

    static List<Kind<?>> distinct(Kind<?>... kinds) {
        if (Arrays.stream(kinds).map(kind -> kind.type).distinct().count() < kinds.length) {
            throw new IllegalArgumentException("an owner may have one pool of each class");
        }
        return List.of(kinds);
    }

    /** Returns how many numbers the descendants of one actor need; no more than one beyond the limit. */
    static long numbersBelow(List<Kind<?>> kinds) {
        long numbers = kinds.stream()
                .mapToLong(kind -> kind.poolSize * (1 + numbersBelow(kind.children)))
                .sum();
        return Math.min(numbers, Limits.GAME_ACTORS + 1);
    }

    private Kind<A> with(Speed newSpeed, List<Kind<?>> newChildren) {
        for (Kind<?> child : newChildren) {
            if (!newSpeed.covers(child.speed)) {
                throw new IllegalArgumentException(type.getSimpleName() + " (speed " + newSpeed + ") can't spawn "
                        + child.type.getSimpleName() + " (speed " + child.speed
                        + "), which could outrun it; first give the parent as much speed, burst and fuel");
            }
        }
        return new Kind<>(poolSize, factory, type, newSpeed, newChildren);
    }
}
