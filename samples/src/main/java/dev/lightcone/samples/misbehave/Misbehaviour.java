package dev.lightcone.samples.misbehave;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Match;
import dev.lightcone.Options;
import dev.lightcone.Rules;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.net.Network;
import dev.lightcone.net.internal.Environments;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;

/** The choices of {@code --misbehave}. Each plays fair for two seconds first. */
public enum Misbehaviour {
    /** Waits to see the others' actions for a tick before it sends its own. */
    LOOK_AHEAD,
    /** Never reveals what it has committed to. */
    WITHHOLD,
    /** Reveals another action than the one it committed to. */
    FALSE_REVEAL,
    /** Tells every second peer another action for one tick. */
    EQUIVOCATE,
    /** Skips some steps of the game, so that its state differs. */
    DESYNC;

    public <G extends Game> Match<G> host(Rules rules, GameFactory<G> factory, Options options, Network network) {
        return start(Environments.host(network), factory, (lying, game) -> Peer.host(lying, rules, game, options));
    }

    public <G extends Game> Match<G> join(
            String address, List<String> gameIds, GameFactory<G> factory, Options options, Network network) {
        return start(
                Environments.join(address, network),
                factory,
                (lying, game) -> Peer.join(lying, gameIds, game, options));
    }

    /** Returns the name on the command line. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    @SuppressWarnings("unchecked") // Only game() mentions G, and it hands out what the factory made.
    private <G extends Game> Match<G> start(
            Environment environment,
            GameFactory<G> factory,
            BiFunction<Environment, GameFactory<Game>, Match<Game>> peer) {
        Match<?> match = this == DESYNC
                ? Daydream.start(factory, dreaming -> peer.apply(environment, dreaming))
                : Accomplice.start(trick(), environment, lying -> peer.apply(lying, factory::create));
        return (Match<G>) match;
    }

    private Trick trick() {
        return switch (this) {
            case LOOK_AHEAD -> Tricks.lookAhead();
            case WITHHOLD -> Tricks.withhold();
            case FALSE_REVEAL -> Tricks.revealFalsely();
            case EQUIVOCATE -> Tricks.equivocate();
            case DESYNC -> (accomplice, link, packet) -> {};
        };
    }
}
