package dev.lightcone.internal.simulation;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Match;
import dev.lightcone.Options;
import dev.lightcone.Rules;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.peer.Peer;
import java.util.List;

/**
 * What a {@link Node} runs each time it starts. A test wraps one to hand the peer another {@link Environment}.
 *
 * @param <G> the game
 */
@FunctionalInterface
public interface Program<G extends Game> {
    /** Hosts a match, or else joins the transport's contact. */
    Match<G> start(Environment environment, boolean isHost);

    /** Returns the program of an honest spectator. */
    static <G extends Game> Program<G> watching(Rules rules, GameFactory<G> factory, Options options) {
        return (environment, isHost) -> Peer.watch(environment, List.of(rules.gameId()), factory, options);
    }
}
