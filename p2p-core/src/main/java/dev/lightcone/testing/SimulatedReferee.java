package dev.lightcone.testing;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Options;
import dev.lightcone.Rules;
import java.time.Duration;

/**
 * A referee on a simulated network, polled every millisecond. Whoever {@linkplain SimulatedNetwork#join joins} through one
 * of its players enters that player's room.
 *
 * <p>Use it on the thread that runs the network. Only the library implements this interface, so it may gain methods.
 */
public interface SimulatedReferee {
    /** Adds a peer that hosts a match in a new room. */
    <G extends Game> SimulatedPeer<G> host(Rules rules, GameFactory<G> factory, Options options);

    /** Adds a spectator that asks this referee for the match in a player's room. */
    <G extends Game> SimulatedPeer<G> watch(
            SimulatedPeer<?> player, Rules rules, GameFactory<G> factory, Options options);

    /** Sets the conditions between a peer and this referee, in both directions. */
    void setConditions(SimulatedPeer<?> peer, LinkConditions conditions);

    /** Next polls after this long. Packets queue meanwhile. */
    void freeze(Duration duration);

    /** Stops without a word to anybody. */
    void crash();

    /** Stops, and tells everybody. */
    void close();

    /** Returns the packets that a peer has sent this referee, those lost on the way included. */
    long packetsSentBy(SimulatedPeer<?> peer);

    /** Returns the bytes in those packets, before encryption and the headers of Aeron, UDP and IP. */
    long bytesSentBy(SimulatedPeer<?> peer);

    /** Returns the bytes sent to a peer, counted alike. */
    long bytesSentTo(SimulatedPeer<?> peer);
}
