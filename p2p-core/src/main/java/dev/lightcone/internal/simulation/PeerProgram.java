package dev.lightcone.internal.simulation;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Match;
import dev.lightcone.Options;
import dev.lightcone.Rules;
import dev.lightcone.SavedMatch;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.peer.Peer;
import java.util.List;

/**
 * The program of an honest peer.
 *
 * @param <G> the game
 */
public record PeerProgram<G extends Game>(Rules rules, GameFactory<G> factory, Options options) implements Program<G> {
    public static <G extends Game> Program<G> of(Rules rules, GameFactory<G> factory, Options options) {
        return new PeerProgram<>(rules, factory, options);
    }

    @Override
    public Match<G> start(Environment environment, boolean isHost) {
        return isHost
                ? Peer.host(environment, rules, factory, options)
                : Peer.join(environment, List.of(rules.gameId()), factory, options);
    }

    Program<G> resuming(SavedMatch saved) {
        return of(rules, factory, options.withResume(saved));
    }
}
