package dev.lightcone;

import java.nio.ByteBuffer;
import java.util.Optional;

/** How a match ended for this peer. Immutable. Only the library implements this interface, so it may gain methods. */
public interface Outcome {
    /** The ways in which a match ends. Later releases may add more. */
    enum Kind {
        /** The game ended the match, or it reached {@link Rules#length()}. */
        FINISHED,
        /** This peer closed the match. */
        LEFT,
        /** The host didn't answer, or this peer was absent and had no way back: see the message. */
        UNREACHABLE,
        /** The match didn't let this peer in: a wrong password, another game or version, no free seat, a kick from the lobby. */
        REFUSED,
        /** The others removed this seat for good, kicked its player or gave it away. */
        EVICTED,
        /** The peers' states differ, and no state has a majority. */
        OUT_OF_SYNC,
        /** The game threw an exception or broke a promise of {@link SpatialGame}. */
        GAME_FAULT
    }

    Kind kind();

    /** Returns a sentence for the player that names the cause and, for a failure, what to do. */
    String message();

    /** Returns how many ticks the whole world had completed. */
    long ticks();

    /** Returns the SHA-256 of the whole state after {@link #ticks()}, in hex; empty if there is no such state. */
    String finalHash();

    /** Returns what the game passed to {@link Turn#end} or {@link WorldTurn#end}; else empty. */
    ByteBuffer result();

    /** Returns whether the match finished, and every seat then present reported the same {@link #finalHash()}. */
    boolean isConfirmed();

    /**
     * Returns whether another history of this match may have ended differently: with no majority to ask, these peers
     * went on without a seat that had neither left this history nor restarted, and it never came back. In a duel whose
     * link breaks, both players finish, and both outcomes are contested.
     */
    default boolean isContested() {
        return false;
    }

    /** Returns the exception behind a {@link Kind#GAME_FAULT}. */
    Optional<Throwable> cause();
}
