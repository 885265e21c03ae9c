package dev.lightcone.net.internal.port;

import java.net.InetSocketAddress;
import java.util.Optional;
import org.agrona.DirectBuffer;

/**
 * Sends and receives datagrams on one port. It promises no more than UDP does, and authenticates nothing. The
 * defaults are those of a port without streams.
 *
 * <p>The fifth byte of a datagram must not be 0, which marks Aeron's frames.
 */
public interface DatagramPort extends AutoCloseable {
    int MAX_DATAGRAM_BYTES = 1152;

    /** Receives datagrams, and may send from within the call. */
    @FunctionalInterface
    interface Handler {
        /** The buffer is valid during the call. */
        void onDatagram(InetSocketAddress from, DirectBuffer buffer, int offset, int length);
    }

    /** Receives a bounded number of datagrams, and returns how many. The time counts from zero. */
    int poll(long nowNs, Handler handler);

    /** Sends by the next {@link #flush}: on the stream to that address if it has one that can take it. */
    default void send(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        sendPlain(to, buffer, offset, length);
    }

    /** Sends at once and outside any stream, as suits handshakes, probes and other small talk. */
    void sendPlain(InetSocketAddress to, DirectBuffer buffer, int offset, int length);

    /**
     * The datagram in hand is really from the node at that address, so what is sent there should keep leaving from the
     * local address that it came to.
     */
    default void onAuthentic(InetSocketAddress from) {}

    /** Opens streams to and from an address that has proved itself, or keeps them for a few more seconds. */
    default void keepStreams(InetSocketAddress address) {}

    default void flush() {}

    /** Returns whether this port's addresses are {@link PeerIds} in place of IP addresses. */
    default boolean hasPeerIds() {
        return false;
    }

    /** Returns why this port works worse than it should, if so: say, why it has no streams and never will. */
    default Optional<String> warning() {
        return Optional.empty();
    }

    /** Returns how many datagrams were dropped here as malformed. */
    long rejectedDatagrams();

    @Override
    void close();
}
