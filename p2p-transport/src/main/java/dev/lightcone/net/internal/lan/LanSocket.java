package dev.lightcone.net.internal.lan;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import org.agrona.CloseHelper;

/** An IPv4 socket for broadcasts that never blocks, and to which every failure after its binding is loss. */
final class LanSocket implements AutoCloseable {
    private static final int MAX_DATAGRAMS_PER_POLL = 128;

    /** Takes a datagram. */
    @FunctionalInterface
    interface Handler {
        void onDatagram(InetSocketAddress from, byte[] datagram);
    }

    /** Longer than any valid datagram, so that a truncated one is never taken for whole. */
    private final ByteBuffer received = ByteBuffer.allocateDirect(2048);

    private final DatagramChannel channel;

    /** Binds any free port for 0. Any other is shared, and each socket on it gets a copy of a broadcast. */
    LanSocket(int port) throws IOException {
        channel = DatagramChannel.open(StandardProtocolFamily.INET);
        try {
            channel.setOption(StandardSocketOptions.SO_REUSEADDR, port != 0)
                    .setOption(StandardSocketOptions.SO_BROADCAST, true)
                    .bind(new InetSocketAddress(port))
                    .configureBlocking(false);
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    /** Receives a bounded number of datagrams, and returns how many. */
    int poll(Handler handler) {
        int count = 0;
        try {
            while (count < MAX_DATAGRAMS_PER_POLL
                    && channel.receive(received.clear()) instanceof InetSocketAddress from) {
                byte[] datagram = new byte[received.position()];
                received.flip().get(datagram);
                handler.onDatagram(from, datagram);
                count++;
            }
        } catch (IOException e) {
            // Some systems report here what became of an earlier datagram that we sent.
        }
        return count;
    }

    void send(byte[] datagram, InetSocketAddress to) {
        try {
            channel.send(ByteBuffer.wrap(datagram), to);
        } catch (IOException e) {
            // This network takes no broadcasts, or is gone. The others may do.
        }
    }

    @Override
    public void close() {
        CloseHelper.quietClose(channel);
    }
}
