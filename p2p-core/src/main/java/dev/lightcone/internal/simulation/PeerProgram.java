package dev.lightcone.internal.simulation;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Options;
import dev.lightcone.Rules;
import dev.lightcone.internal.peer.Peer;
import java.util.List;

/** The program of an honest peer. */
public final class PeerProgram {
    private PeerProgram() {}

    public static <G extends Game> Program<G> of(Rules rules, GameFactory<G> factory, Options options) {
        return (environment, isHost) -> isHost
                ? Peer.host(environment, rules, factory, options)
                : Peer.join(environment, List.of(rules.gameId()), factory, options);
    }
}
