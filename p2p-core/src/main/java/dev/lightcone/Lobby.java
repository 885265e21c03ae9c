package dev.lightcone;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Where players gather. The match starts once {@link Options#withPlayers enough} of them are ready.
 *
 * <p>Changes show after a later poll. All but {@link #kick}, {@link #free} and {@link #start} are ignored once the match
 * is loading. Use it on the polling thread. Only the library implements this interface, so it may gain methods.
 */
public interface Lobby {
    /**
     * Returns the players' profiles by seat; empty while connecting. They fill the lowest seats, with the host first. But
     * after a {@link #swap}, in a rematch and in a resumed match, {@link Match#status} may call one free or absent.
     */
    List<Profile> players();

    boolean isReady(int seat);

    /** Returns the host's rules, or nothing while connecting. */
    Optional<Rules> rules();

    /** Returns the host's settings as they are now, in a buffer that stays valid. Empty while connecting. */
    ByteBuffer settings();

    void setProfile(Profile profile);

    void setReady(boolean ready);

    /**
     * Replaces the settings, up to 64 KiB. Guests that entered unready must say again that they are ready.
     *
     * @throws IllegalArgumentException if they are too long
     * @throws IllegalStateException unless this peer is the host
     */
    void setSettings(ByteBuffer settings);

    /**
     * Starts as soon as those who are here are ready, without waiting for more players. While the match is loading,
     * it drops the guests that have been silent for {@link Options#lobbyTimeout()}, unless it was called in that time too.
     *
     * @throws IllegalStateException unless this peer is the host
     */
    void start();

    /** Returns the host's seat, or -1 while connecting and once the host has lost its seat. */
    default int hostSeat() {
        return players().isEmpty() ? -1 : 0;
    }

    /** Returns whether the start waits for this seat: to come, to be ready, to answer or to load. */
    default boolean isAwaited(int seat) {
        return false;
    }

    /** Returns how long that wait, or the wait for the host, may still last; nothing if only a player can end it. */
    default Optional<Duration> timeLeft() {
        return Optional.empty();
    }

    /**
     * Removes a player, who can't come back with that identity. In a running match it is this player's vote or order by
     * {@link Rules#kicks()}. The newest 250 bans are kept.
     *
     * @return false if the seat is free or this peer's own, or the rules give this peer no say
     * @throws IllegalStateException before the start, unless this peer is the host
     */
    default boolean kick(int seat) {
        return false;
    }

    /**
     * Does as {@link #kick}, but the player may ask for a seat again. In a running match it is only for a seat that
     * isn't present, which a substitute can then take.
     */
    default boolean free(int seat) {
        return false;
    }

    /**
     * Exchanges two seats, of which one may be empty. From then on, nobody moves up when a player leaves.
     *
     * @throws IllegalArgumentException if there is no such seat
     * @throws IllegalStateException unless this peer is the host; and in a resumed match
     */
    default void swap(int seat, int otherSeat) {}

    /**
     * Keeps newcomers out of the empty seats. Call it before the start; the lock then holds in the running match too.
     *
     * @throws IllegalStateException unless this peer is the host
     */
    default void setLocked(boolean locked) {}

    default boolean isLocked() {
        return false;
    }

    /** Returns the tick from which a saved match goes on; nothing for a new match. */
    default OptionalLong resumedTick() {
        return OptionalLong.empty();
    }

    /**
     * Returns whether this identity, in this seat, once reached the very state that is to be resumed. That needs no file.
     * If not, the state is the host's word alone: it may be false, this player may have been absent then, or a turn had
     * only just ended.
     */
    default boolean knowsResumedState() {
        return false;
    }
}
