package dev.lightcone.net.internal.port;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.List;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/** A socket that never blocks, and to which every failure after its binding is loss. */
final class UdpSocket implements Line, AutoCloseable {
    /** A wish, which the system may cap: room for what arrives during a long frame. */
    private static final int BUFFER_BYTES = 2 * 1024 * 1024;

    private static final int MAX_ERRORS_PER_RECEIVE = 4;

    private final DatagramChannel channel;
    private final int port;

    private UdpSocket(DatagramChannel channel) {
        this.channel = channel;
        this.port = channel.socket().getLocalPort();
    }

    /** Binds a port that nobody else has. */
    static UdpSocket bind(InetSocketAddress address) throws IOException {
        return open(address, false, null);
    }

    /** Binds a port that other sockets may bind too. Windows allows that only if it is said from the start. */
    static UdpSocket bindShared(InetSocketAddress address) throws IOException {
        return open(address, true, null);
    }

    /**
     * Binds the port of these sockets at one address, for which the new socket then gets the datagrams: all of them, or
     * only those of one sender.
     */
    static UdpSocket bindBeside(List<UdpSocket> others, InetAddress address, @Nullable InetSocketAddress sender)
            throws IOException {
        // Linux lets anyone join a socket that has this option, so none keeps it for longer than it must.
        try {
            share(others, true);
            return open(new InetSocketAddress(address, others.get(0).port), true, sender);
        } finally {
            share(others, false);
        }
    }

    int port() {
        return port;
    }

    boolean isOpen() {
        return channel.isOpen();
    }

    /** Fills the buffer from its start and returns the source, or null if nothing is waiting. */
    @Nullable
    InetSocketAddress receive(ByteBuffer into) {
        for (int i = 0; i < MAX_ERRORS_PER_RECEIVE; i++) {
            try {
                return (InetSocketAddress) channel.receive(into.clear());
            } catch (IOException e) {
                // What became of an earlier datagram that we sent is reported here, ahead of those that wait.
            }
        }
        return null;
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

    private static void share(List<UdpSocket> sockets, boolean isShared) throws IOException {
        for (UdpSocket socket : sockets) {
            socket.channel.setOption(StandardSocketOptions.SO_REUSEADDR, isShared);
        }
    }

    private static UdpSocket open(InetSocketAddress address, boolean isShared, @Nullable InetSocketAddress sender)
            throws IOException {
        DatagramChannel channel = DatagramChannel.open();
        try {
            channel.setOption(StandardSocketOptions.SO_REUSEADDR, isShared);
            channel.configureBlocking(false);
            channel.bind(address);
            if (sender != null) {
                channel.connect(sender);
            }
            channel.setOption(StandardSocketOptions.SO_REUSEADDR, false);
            enlargeBuffers(channel);
            return new UdpSocket(channel);
        } catch (UnsupportedAddressTypeException e) {
            CloseHelper.quietClose(channel);
            throw new IOException("This JVM has no IPv6", e);
        } catch (IOException e) {
            CloseHelper.quietClose(channel);
            throw e;
        }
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
