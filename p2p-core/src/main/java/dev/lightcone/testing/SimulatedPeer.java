package dev.lightcone.testing;

import dev.lightcone.Bot;
import dev.lightcone.Game;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.MatchListener;
import dev.lightcone.SavedMatch;
import java.time.Duration;
import java.util.List;

/**
 * One player's machine on a simulated network: an identity, a clock, and a game loop that the network runs.
 *
 * <p>Use it on the thread that runs the network. Only the library implements this interface, so it may gain methods.
 *
 * @param <G> the game
 */
public interface SimulatedPeer<G extends Game> {
    /** Returns the match, which the network polls; a new one after each {@link #restart}, {@link #resume} or {@link #rematch}. */
    Match<G> match();

    /** Returns a view of the events that this peer has heard, across restarts, oldest first. */
    List<MatchEvent> events();

    /** Lets a bot play before each poll. Returns this peer. */
    SimulatedPeer<G> setBot(Bot<G> bot);

    /** Passes events and effects to a listener too. Returns this peer. */
    SimulatedPeer<G> setListener(MatchListener listener);

    /**
     * Polls every {@code interval} from now on, at a random phase: from 100 µs to a minute, by default 5 ms. To choose
     * the phase, {@link #freeze} the peer until then. Returns this peer.
     */
    SimulatedPeer<G> setPollInterval(Duration interval);

    /** Runs this peer's clock fast or slow, by up to 100,000 parts per million. Returns this peer. */
    SimulatedPeer<G> setClockDrift(int partsPerMillion);

    /** Next polls after this long, as in a garbage collection. The clock runs on, and packets queue. */
    void freeze(Duration duration);

    /**
     * Next polls after this long, as when a laptop's lid closes on Linux or macOS: {@code System.nanoTime} stands still,
     * and packets are lost. On Windows that clock runs on, as in a {@link #freeze}.
     */
    default void sleep(Duration duration) {
        freeze(duration);
    }

    /** Stops without a word to the others. To leave politely, close the {@link #match}. */
    void crash();

    /** Crashes, if it hasn't yet, and joins again through {@code contact} with the same identity and options. */
    void restart(SimulatedPeer<?> contact);

    /** Crashes, if it hasn't yet, and hosts a saved match with the same identity and options. The others {@link #restart}. */
    default void resume(SavedMatch saved) {
        throw new UnsupportedOperationException();
    }

    /** Goes on to {@link Match#rematch()}, and returns whether there is one. */
    default boolean rematch() {
        return false;
    }

    /** Returns whether the match is open and the peer hasn't crashed. */
    boolean isRunning();

    /** Returns the packets sent to another peer, those lost on the way included. */
    long packetsSentTo(SimulatedPeer<?> other);

    /** Returns the bytes in those packets, before encryption and the headers of Aeron, UDP and IP. */
    long bytesSentTo(SimulatedPeer<?> other);
}
