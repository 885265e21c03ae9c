package dev.lightcone.internal.world;

import java.util.function.BooleanSupplier;

/** Steps one instance of a game over the actions as they become known. {@link World} documents the methods. */
sealed interface Stepper permits PlainSimulation, Scheduler, Overlay {
    long frontier(int actor);

    /** Returns how many ticks all actors have completed. */
    Progress progress();

    int advance(long dueTick, BooleanSupplier hasTime);

    long seatsInReach(int seat, long tick);

    /** Takes over all that the library keeps for another instance of the same match, even after a fault. */
    void copyFrom(Stepper other);

    /** Returns whether {@link #copyFrom} takes over the game's own state too. */
    default boolean copiesTheGame() {
        return false;
    }

    /** Does as {@link Branch#follow}. A whole copy has all that it will ever need. */
    default boolean follow(int seat, long tick) {
        return true;
    }
}
