package dev.lightcone.net.internal.port;

import dev.lightcone.internal.PlainText;
import dev.lightcone.net.DatagramNetwork;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** A port on a game's own network. It has no streams, and takes whatever goes wrong there for loss. */
public final class OwnPort implements DatagramPort {
    /** Longer than any valid datagram, so that a truncated one is never taken for whole. */
    public static final int RECEIVE_BYTES = 2048;

    private static final int MAX_DATAGRAMS_PER_POLL = 1024;

    /** One datagram that makes the network throw mustn't hold up the rest, nor a dead network the frame. */
    private static final int MAX_EXCEPTIONS_PER_POLL = 8;

    private final ByteBuffer received = ByteBuffer.allocateDirect(RECEIVE_BYTES);
    private final UnsafeBuffer receivedView = new UnsafeBuffer(received);
    private final ByteBuffer sent = ByteBuffer.allocateDirect(MAX_DATAGRAM_BYTES);
    private final PeerIdCache ids = new PeerIdCache();
    private final DatagramNetwork network;
    private final Line line;
    private Optional<String> warning = Optional.empty();
    private long rejected;

    /** Throws {@link IllegalArgumentException} if the network's datagrams are too short. */
    public OwnPort(DatagramNetwork network, Impairment impairment, RandomGenerator random) {
        requireRoom(network);
        this.network = network;
        this.line = impairment.equals(Impairment.NONE)
                ? this::transmit
                : new ImpairedLine(this::transmit, impairment, new SplittableRandom(random.nextLong()));
    }

    /** Throws {@link IllegalArgumentException} if the network's datagrams are too short. */
    public static void requireRoom(DatagramNetwork network) {
        int most = network.maxDatagramBytes();
        if (most < MAX_DATAGRAM_BYTES) {
            throw new IllegalArgumentException("a network must carry datagrams of " + MAX_DATAGRAM_BYTES
                    + " bytes, but this one's limit is " + most + "; have it split and rejoin longer ones");
        }
    }

    @Override
    public int poll(long nowNs, Handler handler) {
        line.poll(nowNs);
        int count = 0;
        int exceptions = 0;
        while (count < MAX_DATAGRAMS_PER_POLL && exceptions < MAX_EXCEPTIONS_PER_POLL) {
            String from;
            try {
                from = network.receive(received.clear());
            } catch (IOException | RuntimeException e) {
                warn("receive", e);
                exceptions++;
                continue;
            }
            if (from == null) {
                break;
            }
            deliver(from, received.position(), handler);
            count++;
        }
        return count;
    }

    @Override
    public void sendPlain(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        buffer.getBytes(offset, sent.clear(), 0, length);
        line.send(sent.limit(length), to);
    }

    @Override
    public void flush() {
        try {
            network.flush();
        } catch (IOException | RuntimeException e) {
            warn("flush", e);
        }
    }

    @Override
    public boolean hasPeerIds() {
        return true;
    }

    @Override
    public Optional<String> warning() {
        return warning;
    }

    @Override
    public long rejectedDatagrams() {
        return rejected;
    }

    @Override
    public void close() {
        line.drain();
        flush();
    }

    private void deliver(String from, int length, Handler handler) {
        InetSocketAddress address = ids.address(from);
        if (address != null && length <= MAX_DATAGRAM_BYTES) {
            handler.onDatagram(address, receivedView, 0, length);
            return;
        }
        rejected++;
        if (address == null && warning.isEmpty()) {
            warning = Optional.of("The game's own network named a sender " + PeerIds.quote(from) + ", but "
                    + PeerIds.RULE + ". Such datagrams are dropped.");
        }
    }

    private void transmit(ByteBuffer datagram, InetSocketAddress to) {
        String id = ids.id(to);
        try {
            // The added latency holds copies on the heap, which a native library can't read.
            network.send(
                    id,
                    datagram.isDirect() ? datagram : sent.clear().put(datagram).flip());
        } catch (IOException | RuntimeException e) {
            warn("send", e);
        }
    }

    private void warn(String method, Exception e) {
        if (warning.isEmpty()) {
            warning = Optional.of("The game's own network threw " + PlainText.of(e.toString()) + " in " + method
                    + ". This and any later exception count as lost datagrams.");
        }
    }
}
