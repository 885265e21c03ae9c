package dev.lightcone.net;

import dev.lightcone.Bot;
import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.LightconeException;
import dev.lightcone.Match;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.JvmFlag;
import dev.lightcone.internal.local.LocalMatch;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.net.internal.Environments;
import java.security.SecureRandom;
import java.util.List;
import java.util.function.Function;

/**
 * Opens matches. The methods return as soon as the port is open and any name is looked up; connecting happens in
 * {@link Match#poll}, and a host that doesn't answer or refuses ends the match with an {@link Outcome} that says why.
 *
 * <p>An address is a name, an IPv4 address or an IPv6 address in brackets, then a colon and the port unless that is
 * 7777. A malformed one throws {@link IllegalArgumentException}. A port in use, an unknown name or a JVM without
 * {@code --add-opens java.base/jdk.internal.misc=ALL-UNNAMED} throws {@link LightconeException}.
 *
 * <p>An {@linkplain Match#invitation invitation} may stand for the address of a match, and then the network's password
 * and room are ignored. One with a typo throws {@link IllegalArgumentException}.
 *
 * <p>Any thread may call these methods; the match then belongs to the one that polls it.
 */
public final class Lightcone {
    private Lightcone() {}

    /** Hosts a match on a UDP port, which the guests must be able to reach. */
    public static <G extends Game> Match<G> host(int port, Rules rules, GameFactory<G> factory) {
        return host(Network.defaults().withPort(port), rules, factory, Options.defaults());
    }

    /**
     * Hosts a match, on a port, through a relay or at a referee.
     *
     * @throws IllegalArgumentException if the network names a room without exactly one of a relay and a referee, or
     *     either without a room, or has a password and is for the invited only, or the options ask for more players
     *     than there are seats
     */
    public static <G extends Game> Match<G> host(
            Network network, Rules rules, GameFactory<G> factory, Options options) {
        return open(Environments.host(network), environment -> Peer.host(environment, rules, factory, options));
    }

    /** Joins the match at an address. The rules must name the host's game; in all else the host's rules apply. */
    public static <G extends Game> Match<G> join(String address, Rules rules, GameFactory<G> factory) {
        return join(address, Network.defaults(), List.of(rules.gameId()), factory, Options.defaults());
    }

    /**
     * Joins or rejoins a match.
     *
     * @param address of the host, of any peer once the match is running, or of a relay or a referee if the network
     *     names a room; or an invitation. On a game's {@linkplain Network#withOwnNetwork own network}, a peer's id
     * @param gameIds the games that the factory can create, at least one, and up to 1 KiB in all
     */
    public static <G extends Game> Match<G> join(
            String address, Network network, List<String> gameIds, GameFactory<G> factory, Options options) {
        return open(
                Environments.join(address, network), environment -> Peer.join(environment, gameIds, factory, options));
    }

    /** Watches the match at an address. The rules must name the host's game; in all else the host's rules apply. */
    public static <G extends Game> Match<G> watch(String address, Rules rules, GameFactory<G> factory) {
        return watch(address, Network.defaults(), List.of(rules.gameId()), factory, Options.defaults());
    }

    /**
     * Follows a match as a spectator, before or after its start, if its rules admit any.
     *
     * @param address as for {@link #join(String, Network, List, GameFactory, Options) join}, or that of another spectator
     * @param gameIds the games that the factory can create, at least one, and up to 1 KiB in all
     */
    public static <G extends Game> Match<G> watch(
            String address, Network network, List<String> gameIds, GameFactory<G> factory, Options options) {
        return open(
                Environments.watch(address, network),
                environment -> Peer.watch(environment, gameIds, factory, options));
    }

    /** Plays offline, with the default options. */
    public static <G extends Game> Match<G> local(Rules rules, GameFactory<G> factory, Bot<G> bot) {
        return local(rules, factory, bot, Options.defaults());
    }

    /**
     * Plays offline from seat 0. The one bot plays all the other {@linkplain Options#withPlayers players}' seats, each
     * on a game of its own. The match is {@linkplain dev.lightcone.Protection#OPEN open} whatever the rules say, and
     * has no input delay unless they fix one.
     */
    public static <G extends Game> Match<G> local(Rules rules, GameFactory<G> factory, Bot<G> bot, Options options) {
        JvmFlag.require();
        return LocalMatch.create(
                rules, factory, bot, options, System::nanoTime, new SecureRandom(), Environments.storage());
    }

    private static <G extends Game> Match<G> open(Environment environment, Function<Environment, Match<G>> peer) {
        try {
            return peer.apply(environment);
        } catch (RuntimeException e) {
            environment.transport().close();
            throw e;
        }
    }
}
