package dev.lightcone;

/**
 * A game whose actors influence only their surroundings, so that peers wait for each other only while they are close.
 *
 * <p>It makes two promises. A step reads and writes only its island's actors, and passive state (pickups, doors)
 * inside their spheres. And an actor's sphere after a step lies inside its previous one grown by {@link #maxSpeed}.
 * Breaking the second, or the first so that a {@link #checksum} shows it, ends the match as
 * {@link Outcome.Kind#GAME_FAULT}, naming the actor and the tick.
 *
 * <p>Actors {@code 0} to {@code seats - 1} belong to the seats; those that the game runs follow.
 */
public interface SpatialGame extends Game {
    /** Sets {@code out} to all that the actor can read or change in its next step. */
    void sphere(int actor, Sphere out);

    /** Returns the most that the actor's sphere moves plus grows in one tick. Read once, when the match starts. */
    int maxSpeed(int actor);

    /** Returns a hash of the actor's own state, which pins a desync to its tick and actor. */
    long checksum(int actor);

    /** Returns how many actors the game runs besides the seats'. Read once, when the match starts. */
    default int gameActors() {
        return 0;
    }

    /**
     * Advances global state (scores, rounds) once per tick, after all of that tick's islands. Islands never read that
     * state, and this method never reads theirs: some of them are ticks ahead by now.
     */
    default void stepWorld(WorldTurn turn) {}
}
