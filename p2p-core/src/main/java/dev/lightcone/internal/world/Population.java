package dev.lightcone.internal.world;

import dev.lightcone.internal.space.Speed;

/**
 * Which of a spatial game's actors live, and what the step rule needs of each beside its sphere. All of it is the game's
 * own state, which it saves and loads.
 */
public interface Population {
    int NOBODY = -1;

    /** Returns the lowest living actor from this number on, or {@link #NOBODY}. */
    int nextLiving(int from);

    boolean isLiving(int actor);

    /** Returns the tick that a spawn of the world's is waiting for; 0 for any other actor. */
    long arrivalTick(int actor);

    Speed speed(int actor);

    int fuel(int actor);

    /** Returns the seat whose action the actor reads, or {@link #NOBODY}. A seat's actor has its own. */
    int commander(int actor);

    /** Returns how many actors the last {@code step} or {@code stepWorld} has spawned. */
    int births();

    int child(int birth);

    /** Returns an actor of the step's island. */
    int parent(int birth);

    /** One in which actors come and go. All state is an actor's or global, so it can be copied actor by actor. */
    interface Changing extends Population {
        /** From now on shows the other instance's actors, but for those that it adopts or spawns. */
        void overlay(Changing base);

        /** Returns the simple name of the actor's class, for a message. */
        String className(int actor);

        void adopt(int actor);

        /** Returns whether it has adopted or spawned the actor, which may have ended since. */
        boolean isOwn(int actor);

        /** Returns the lowest such actor from this number on, or {@link #NOBODY}. */
        int nextOwn(int from);

        /** Shows the base's actor with that number again. */
        void release(int actor);

        /** Returns the tick from which the number is free: a horizon after its last actor's end. */
        long freeTick(int actor);

        void copyGlobalState();
    }
}
