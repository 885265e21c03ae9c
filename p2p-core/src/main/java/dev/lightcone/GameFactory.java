package dev.lightcone;

/**
 * Creates a game in its starting state; usually a constructor reference.
 *
 * <p>It may be called more than once per match, on the polling thread, and the instances must share no mutable state.
 *
 * @param <G> the game
 */
@FunctionalInterface
public interface GameFactory<G extends Game> {
    /** Returns a new game whose state depends on {@code setup} alone. */
    G create(Setup setup);
}
