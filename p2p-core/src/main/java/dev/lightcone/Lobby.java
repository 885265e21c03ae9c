package dev.lightcone;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/**
 * Where players gather. The match starts once {@link Options#withPlayers enough} of them are ready.
 *
 * <p>Changes show after a later poll, and are ignored once the match is loading. Use it on the polling thread. Only
 * the library implements this interface, so it may gain methods.
 */
public interface Lobby {
    /** Returns the players' profiles by seat; the host is first. Empty while connecting. */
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
     * Starts as soon as those who are here are ready, without waiting for more players.
     *
     * @throws IllegalStateException unless this peer is the host
     */
    void start();
}
