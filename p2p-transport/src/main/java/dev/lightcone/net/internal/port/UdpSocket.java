package dev.lightcone.net.internal.port;

import dev.lightcone.MatchException;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/** The one socket of a peer, bound to all of its IPv4 and IPv6 addresses so that a NAT sees a single port. */
final class UdpSocket implements Line, AutoCloseable {
    /** A wish, which the system may cap: room for what arrives during a long frame. */
    private static final int BUFFER_BYTES = 2 * 1024 * 1024;

    private final DatagramChannel channel;
    private final int port;

    private UdpSocket(DatagramChannel channel) {
        this.channel = channel;
        this.port = channel.socket().getLocalPort();
    }

    static UdpSocket bind(int port) {
        DatagramChannel channel = null;
        try {
            channel = DatagramChannel.open();
            channel.bind(new InetSocketAddress(port)).configureBlocking(false);
            enlargeBuffers(channel);
            return new UdpSocket(channel);
        } catch (IOException e) {
            CloseHelper.quietClose(channel);
            String advice = e instanceof BindException
                    ? " If it is in use, close the program that has it; or choose another port."
                    : "";
            throw new MatchException("Can't open UDP port " + port + ": " + e.getMessage() + "." + advice, e);
        }
    }

    int port() {
        return port;
    }

    /** Fills the buffer from its start and returns the source, or null if nothing is waiting. */
    @Nullable
    InetSocketAddress receive(ByteBuffer into) {
        try {
            return (InetSocketAddress) channel.receive(into.clear());
        } catch (IOException e) {
            // Some systems report here what became of an earlier datagram that we sent.
            return null;
        }
    }

    @Override
    public void send(ByteBuffer datagram, InetSocketAddress to) {
        try {
            channel.send(datagram, to);
        } catch (IOException | UnsupportedAddressTypeException e) {
            // No route, no IPv6 or an unplugged cable: to the layers above, that is loss like any other.
        }
    }

    @Override
    public void close() {
        CloseHelper.quietClose(channel);
    }

    private static void enlargeBuffers(DatagramChannel channel) {
        try {
            channel.setOption(StandardSocketOptions.SO_RCVBUF, BUFFER_BYTES);
            channel.setOption(StandardSocketOptions.SO_SNDBUF, BUFFER_BYTES);
        } catch (IOException e) {
            // Linux caps a size that is too large, but the BSDs refuse it. Their default will do.
        }
    }
}
