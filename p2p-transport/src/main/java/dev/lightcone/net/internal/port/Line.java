package dev.lightcone.net.internal.port;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;

/** Where datagrams leave this process. */
interface Line {
    /** Sends the buffer's remaining bytes, or loses them as a network might. */
    void send(ByteBuffer datagram, InetSocketAddress to);

    /** Sends what was held back until now. */
    default void poll(long nowNs) {}

    /** Sends all that is still held back. */
    default void drain() {}
}
