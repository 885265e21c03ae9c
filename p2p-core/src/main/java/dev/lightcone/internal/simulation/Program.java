package dev.lightcone.internal.simulation;

import dev.lightcone.Game;
import dev.lightcone.Match;
import dev.lightcone.internal.Environment;

/**
 * What a {@link Node} runs each time it starts. A test wraps one to hand the peer another {@link Environment}.
 *
 * @param <G> the game
 */
@FunctionalInterface
public interface Program<G extends Game> {
    /** Hosts a match, or else joins the transport's contact. */
    Match<G> start(Environment environment, boolean isHost);
}
