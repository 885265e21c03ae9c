package dev.lightcone.net.internal.port;

import dev.lightcone.MatchException;
import dev.lightcone.net.internal.port.driver.DriverDirectory;
import dev.lightcone.net.internal.port.driver.EmbeddedDriver;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.agrona.BitUtil;
import org.agrona.BufferUtil;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A UDP port with an unreliable Aeron stream to and from each neighbour.
 *
 * <p>A datagram never waits for a stream: until that is connected, whenever its window is shut, and if Aeron fails,
 * the datagram travels plain. So the window throttles nothing. The driver runs when there is something for it to do and on a slow timer, so an idle
 * poll costs the same however many neighbours there are.
 */
public final class AeronPort implements DatagramPort {
    private static final int MAX_DATAGRAMS_PER_POLL = 1024;

    /** Longer than any valid datagram, so that a truncated one is never taken for whole. */
    private final ByteBuffer received = BufferUtil.allocateDirectAligned(2048, BitUtil.CACHE_LINE_LENGTH);

    private final ByteBuffer plain = ByteBuffer.allocateDirect(MAX_DATAGRAM_BYTES);
    private final Sockets sockets;
    private final Line line;
    private final Streams streams;
    private boolean isReceiving;
    private boolean isClosed;

    AeronPort(Sockets sockets, Line line, Supplier<DriverDirectory> directory, RandomGenerator random) {
        this.sockets = sockets;
        this.line = line;
        this.streams = new Streams(received, line, directory, random);
    }

    /** Opens a port on all of this machine's addresses. */
    public static AeronPort open(int port, Impairment impairment, RandomGenerator random) {
        return open(new InetSocketAddress(port), impairment, random);
    }

    /**
     * Opens a port; 0 means any free one, and the wildcard address all of this machine's.
     *
     * @throws MatchException if the port is taken, or the address is not this machine's
     */
    public static AeronPort open(InetSocketAddress address, Impairment impairment, RandomGenerator random) {
        Sockets sockets = Sockets.bind(address, LocalAddresses.OF_THIS_MACHINE);
        try {
            boolean isImpaired = !impairment.equals(Impairment.NONE);
            Line line = isImpaired
                    ? new ImpairedLine(sockets, impairment, new SplittableRandom(random.nextLong()))
                    : sockets;
            return new AeronPort(sockets, line, DriverDirectory::create, random);
        } catch (RuntimeException e) {
            sockets.close();
            throw e;
        }
    }

    @Override
    public int poll(long nowNs, Handler handler) {
        streams.advanceTo(nowNs);
        sockets.advanceTo(nowNs);
        line.poll(nowNs);
        int count = 0;
        InetSocketAddress from;
        isReceiving = true;
        try {
            while (count < MAX_DATAGRAMS_PER_POLL && (from = sockets.receive(received)) != null) {
                streams.onDatagram(from, received.position(), handler);
                count++;
            }
        } finally {
            isReceiving = false;
        }
        streams.upkeep();
        return count;
    }

    @Override
    public void send(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        if (!streams.offer(to, buffer, offset, length)) {
            // Or a burst of bulk would overtake the ticks. The driver mustn't run while a handler reads its buffers.
            if (!isReceiving) {
                streams.flush();
            }
            sendPlain(to, buffer, offset, length);
        }
    }

    @Override
    public void sendPlain(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        buffer.getBytes(offset, plain.clear(), 0, length);
        line.send(plain.limit(length), to);
    }

    @Override
    public void onAuthentic(InetSocketAddress from) {
        sockets.pin(from);
    }

    @Override
    public void keepStreams(InetSocketAddress address) {
        streams.keep(address);
        sockets.dedicate(address);
    }

    @Override
    public void flush() {
        streams.flush();
    }

    @Override
    public Optional<String> warning() {
        return streams.warning();
    }

    public int localPort() {
        return sockets.port();
    }

    @Override
    public long rejectedDatagrams() {
        return streams.rejectedDatagrams();
    }

    /** Returns how many datagrams have arrived through an Aeron image. */
    public long streamedDatagrams() {
        return streams.streamedDatagrams();
    }

    @Nullable
    EmbeddedDriver driver() {
        return streams.driver();
    }

    /** Must not be called from a handler, whose buffer it would unmap. */
    @Override
    public void close() {
        if (!isClosed) {
            isClosed = true;
            flush();
            line.drain();
            sockets.close();
            streams.close();
        }
    }
}
