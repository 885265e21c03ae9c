package dev.lightcone.net;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A game's own way to carry datagrams, such as Steam, Epic Online Services or a tunnel, for {@link
 * Network#withOwnNetwork}. It needs to promise no more than UDP does: a datagram may be lost, doubled or overtaken, but
 * arrives whole. Lightcone encrypts, authenticates and repeats. {@link DatagramNetworkCheck} tests an implementation.
 *
 * <p>Each peer has an id of 1 to 128 visible ASCII characters, such as a SteamID in decimal. Ids are compared exactly,
 * and peers pass them on, so everyone should know a peer by the same one.
 *
 * <p>The match calls these methods on its own thread, and none may wait. Buffers are direct, and valid during the call.
 * An exception counts as a lost datagram, and the game hears of the first in a warning. An instance serves one match at
 * a time, and stays the game's to close.
 */
public interface DatagramNetwork {
    /** Returns the length of the longest datagram that this network can carry. Lightcone needs 1,152 bytes. */
    int maxDatagramBytes();

    /**
     * Sends the bytes from 0 to the buffer's limit, or drops them if there is no room or no such peer.
     *
     * @param to may have been made up by another peer, so drop the datagram unless this player should talk to that id
     */
    void send(String to, ByteBuffer datagram) throws IOException;

    /**
     * Puts the next datagram into an empty buffer, and leaves the position at its end. One that doesn't fit isn't
     * Lightcone's: skip it, or cut it short.
     *
     * @return the sender's id, or null if nothing is waiting
     */
    @Nullable
    String receive(ByteBuffer into) throws IOException;

    /** Sends whatever {@link #send} has held back. Called at the end of each poll, and as the match closes. */
    default void flush() throws IOException {}
}
