package dev.lightcone.internal.world;

import dev.lightcone.Game;

/**
 * One copy of a game, and the tick at which each of its actors stands.
 *
 * @param <G> the game
 */
public interface Instance<G extends Game> {
    G game();

    long frontier(int actor);
}
