package dev.lightcone.net.internal.port;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.lightcone.MatchException;
import dev.lightcone.net.internal.port.Neighbours.Neighbour;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.agrona.BitUtil;
import org.agrona.BufferUtil;
import org.agrona.DirectBuffer;

/**
 * A UDP port with an unreliable Aeron stream to and from each neighbour.
 *
 * <p>A datagram never waits for a stream: until that is connected, and whenever its window is shut, the datagram
 * travels plain. The driver runs when there is something for it to do and on a slow timer, so an idle poll costs one
 * system call however many neighbours there are.
 */
public final class AeronPort implements DatagramPort {
    private static final int MAX_DATAGRAMS_PER_POLL = 1024;
    private static final int MAX_CYCLES_PER_FLUSH = 256;
    private static final long UPKEEP_INTERVAL_NS = MILLISECONDS.toNanos(50);

    /** Longer than any valid datagram, so that a truncated one is never taken for whole. */
    private final ByteBuffer received = BufferUtil.allocateDirectAligned(2048, BitUtil.CACHE_LINE_LENGTH);

    private final ByteBuffer plain = ByteBuffer.allocateDirect(MAX_DATAGRAM_BYTES);
    private final List<OutboundStream> unflushed = new ArrayList<>();
    private final DriverClock clock = new DriverClock();
    private final UdpSocket socket;
    private final Line line;
    private final Neighbours neighbours;
    private final FrameGuard guard;
    private final EmbeddedDriver driver;
    private long nextUpkeepNs;
    private boolean isClosed;

    AeronPort(UdpSocket socket, Line line, RandomGenerator random) {
        this.socket = socket;
        this.line = line;
        this.neighbours = new Neighbours(line, clock, random);
        this.guard = new FrameGuard(received, neighbours);
        this.driver = new EmbeddedDriver(clock, neighbours::onPublicationFrames, neighbours::onImageStatus);
    }

    /**
     * Opens a port; 0 means any free one.
     *
     * @throws MatchException if the port is taken or the driver can't start
     */
    public static AeronPort open(int port, Impairment impairment, RandomGenerator random) {
        UdpSocket socket = UdpSocket.bind(port);
        try {
            boolean isImpaired = !impairment.equals(Impairment.NONE);
            Line line =
                    isImpaired ? new ImpairedLine(socket, impairment, new SplittableRandom(random.nextLong())) : socket;
            return new AeronPort(socket, line, random);
        } catch (RuntimeException e) {
            socket.close();
            throw e;
        }
    }

    @Override
    public int poll(long nowNs, Handler handler) {
        clock.advanceTo(nowNs);
        line.poll(nowNs);
        int count = 0;
        InetSocketAddress from;
        while (count < MAX_DATAGRAMS_PER_POLL && (from = socket.receive(received)) != null) {
            guard.onDatagram(from, received.position(), clock.nanoTime(), handler);
            count++;
        }
        if (clock.nanoTime() >= nextUpkeepNs) {
            nextUpkeepNs = clock.nanoTime() + UPKEEP_INTERVAL_NS;
            flush();
            neighbours.upkeep();
            driver.upkeep();
        }
        return count;
    }

    @Override
    public void send(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        Neighbour neighbour = neighbours.at(to);
        if (neighbour != null) {
            boolean wasFlushed = !neighbour.outbound.hasUnsent();
            if (neighbour.outbound.offer(buffer, offset, length)) {
                if (wasFlushed) {
                    unflushed.add(neighbour.outbound);
                }
                return;
            }
        }
        sendPlain(to, buffer, offset, length);
    }

    @Override
    public void sendPlain(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        buffer.getBytes(offset, plain.clear(), 0, length);
        line.send(plain.limit(length), to);
    }

    @Override
    public void keepStreams(InetSocketAddress address) {
        neighbours.keep(address, driver);
    }

    @Override
    public boolean hasRoom(InetSocketAddress to) {
        Neighbour neighbour = neighbours.at(to);
        return neighbour == null || neighbour.outbound.hasRoomForBulk();
    }

    @Override
    public void flush() {
        // A duty cycle sends one datagram of each publication.
        for (int i = 0; i < unflushed.size(); i++) {
            OutboundStream stream = unflushed.get(i);
            for (int cycle = 0; cycle < MAX_CYCLES_PER_FLUSH && stream.hasUnsent(); cycle++) {
                driver.invoke();
            }
        }
        unflushed.clear();
    }

    public int localPort() {
        return socket.port();
    }

    @Override
    public long rejectedDatagrams() {
        return guard.rejected();
    }

    /** Returns how many datagrams have arrived through an Aeron image. */
    public long streamedDatagrams() {
        return guard.streamed();
    }

    EmbeddedDriver driver() {
        return driver;
    }

    /** Must not be called from a handler, whose buffer it would unmap. */
    @Override
    public void close() {
        if (!isClosed) {
            isClosed = true;
            flush();
            line.drain();
            socket.close();
            driver.close();
        }
    }
}
