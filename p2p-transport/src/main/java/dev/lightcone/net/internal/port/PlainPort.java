package dev.lightcone.net.internal.port;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * A UDP port without Aeron, for a node with hundreds of neighbours.
 *
 * <p>A pair of streams maps 1.5 MB, so 400 would take 600 MB. And with 100 neighbours on loopback, a 100-byte datagram
 * in and one out cost 7 microseconds through streams, against 3 to 4.5 without.
 */
public final class PlainPort implements DatagramPort {
    /** Few enough that a flood keeps a due tick waiting for a millisecond or two. */
    private static final int MAX_DATAGRAMS_PER_POLL = 256;

    /** Longer than any valid datagram, so that a truncated one is never taken for whole. */
    private final ByteBuffer received = ByteBuffer.allocateDirect(2048);

    private final UnsafeBuffer receivedView = new UnsafeBuffer(received);
    private final ByteBuffer sent = ByteBuffer.allocateDirect(MAX_DATAGRAM_BYTES);
    private final Sockets sockets;
    private long rejected;

    private PlainPort(Sockets sockets) {
        this.sockets = sockets;
    }

    /**
     * Opens a port; 0 means any free one, and the wildcard address all of this machine's.
     *
     * @throws dev.lightcone.MatchException if the port is taken, or the address is not this machine's
     */
    public static PlainPort open(InetSocketAddress address) {
        return new PlainPort(Sockets.bind(address, LocalAddresses.OF_THIS_MACHINE));
    }

    public int localPort() {
        return sockets.port();
    }

    @Override
    public int poll(long nowNs, Handler handler) {
        sockets.advanceTo(nowNs);
        int count = 0;
        InetSocketAddress from;
        while (count < MAX_DATAGRAMS_PER_POLL && (from = sockets.receive(received)) != null) {
            if (received.position() > MAX_DATAGRAM_BYTES) {
                rejected++;
            } else {
                handler.onDatagram(from, receivedView, 0, received.position());
            }
            count++;
        }
        return count;
    }

    @Override
    public void sendPlain(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        buffer.getBytes(offset, sent.clear(), 0, length);
        sockets.send(sent.limit(length), to);
    }

    @Override
    public void onAuthentic(InetSocketAddress from) {
        sockets.pin(from);
    }

    @Override
    public long rejectedDatagrams() {
        return rejected;
    }

    @Override
    public void close() {
        sockets.close();
    }
}
