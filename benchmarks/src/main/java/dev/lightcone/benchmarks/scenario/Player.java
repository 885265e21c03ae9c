package dev.lightcone.benchmarks.scenario;

import dev.lightcone.Game;
import dev.lightcone.Match;

/**
 * Plays one seat of a trial, and measures something.
 *
 * @param <F> its figures
 */
interface Player<F> {
    /** Called before each poll. */
    void play(Match<Game> match);

    /** Called once the match has ended. */
    F figures(Match<Game> match);
}
