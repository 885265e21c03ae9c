package dev.lightcone.actor;

import dev.lightcone.internal.space.ActorSet;
import org.jspecify.annotations.Nullable;

/**
 * Every number's actor, and whether it lives.
 *
 * <p>A number is free a horizon after its actor's end. An owner that asks in tick t may be in another island than that
 * actor, but all have stepped tick t less the horizon, so the answer is the same in every order of steps.
 */
final class Census {
    static final long LIVING = Long.MAX_VALUE;

    private final Actor[] actors;
    private final long[] freeTicks;
    private final ActorSet living;
    /** The numbers that may have a free tick other than 0. Over a base, those that hide the base's. */
    private final ActorSet own;

    private @Nullable Census base;

    Census(Actor[] actors) {
        this.actors = actors;
        freeTicks = new long[actors.length];
        living = new ActorSet(actors.length);
        own = new ActorSet(actors.length);
    }

    int numbers() {
        return actors.length;
    }

    Actor actor(int number) {
        return holder(number).actors[number];
    }

    /** Returns the tick from which the number is free, or {@link #LIVING}. */
    long freeTick(int number) {
        return holder(number).freeTicks[number];
    }

    boolean isLiving(int number) {
        return freeTick(number) == LIVING;
    }

    boolean isOwn(int number) {
        return own.contains(number);
    }

    int nextOwn(int from) {
        return own.next(from);
    }

    /** Makes a number this instance's own, and returns its actor. */
    Actor set(int number, long freeTick) {
        freeTicks[number] = freeTick;
        own.add(number);
        if (freeTick == LIVING) {
            living.add(number);
        } else {
            living.remove(number);
        }
        return actors[number];
    }

    /** Returns the lowest living number from this one on, or {@link ActorSet#NONE}. */
    int nextLiving(int from) {
        return lower(living.next(from), base == null ? ActorSet.NONE : nextUnhidden(base.living, from));
    }

    /** The same for those that are living, or not yet free in the tick. */
    int nextTaken(int from, long tick) {
        int number = from - 1;
        do {
            number = lower(own.next(number + 1), base == null ? ActorSet.NONE : base.own.next(number + 1));
        } while (number != ActorSet.NONE && freeTick(number) <= tick);
        return number;
    }

    /** Forgets every actor, and shows those of the base, if there is one. */
    void clear(@Nullable Census newBase) {
        for (int number = own.next(0); number != ActorSet.NONE; number = own.next(number + 1)) {
            release(number);
        }
        base = newBase;
    }

    void release(int number) {
        freeTicks[number] = 0;
        living.remove(number);
        own.remove(number);
    }

    private Census holder(int number) {
        return base == null || own.contains(number) ? this : base;
    }

    private int nextUnhidden(ActorSet set, int from) {
        int number = set.next(from);
        while (own.contains(number)) {
            number = set.next(number + 1);
        }
        return number;
    }

    private static int lower(int one, int other) {
        return Integer.compareUnsigned(one, other) < 0 ? one : other;
    }
}
