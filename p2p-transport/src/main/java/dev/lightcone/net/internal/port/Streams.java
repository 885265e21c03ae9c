package dev.lightcone.net.internal.port;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.lightcone.MatchException;
import dev.lightcone.net.internal.port.Neighbours.Neighbour;
import dev.lightcone.net.internal.port.driver.AeronVersions;
import dev.lightcone.net.internal.port.driver.DriverClock;
import dev.lightcone.net.internal.port.driver.DriverDirectory;
import dev.lightcone.net.internal.port.driver.EmbeddedDriver;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.SystemNanoClock;
import org.jspecify.annotations.Nullable;

/**
 * The streams of a port, for as long as Aeron works. Nothing that goes wrong in it gets past this class: at the first
 * error the driver is given up, with a warning, and from then on no stream takes a datagram.
 *
 * <p>Aeron throws checked exceptions undeclared, and a fault in a mapped file is an {@link InternalError}.
 */
final class Streams implements AutoCloseable {
    private static final int MAX_CYCLES_PER_FLUSH = 256;
    private static final long UPKEEP_INTERVAL_NS = MILLISECONDS.toNanos(50);

    private final List<OutboundStream> unflushed = new ArrayList<>();
    private final DriverClock clock = new DriverClock(SystemNanoClock.INSTANCE);
    private final Delivery delivery = new Delivery();
    private final Neighbours neighbours;
    private final FrameGuard guard;
    private @Nullable EmbeddedDriver driver;
    private Optional<String> warning = Optional.empty();
    private long nextUpkeepNs;

    /** Reads each datagram from the start of {@code received}. */
    Streams(ByteBuffer received, Line line, Supplier<DriverDirectory> directory, RandomGenerator random) {
        this.neighbours = new Neighbours(line, clock, random);
        this.guard = new FrameGuard(received, neighbours);
        try {
            AeronVersions.require();
            driver = new EmbeddedDriver(
                    directory.get(), Frames.SHAPE, clock, neighbours::onPublicationFrames, neighbours::onImageStatus);
        } catch (MatchException e) {
            warn(e.getMessage());
        } catch (LinkageError e) {
            warn(AeronVersions.advice());
        }
    }

    void advanceTo(long nowNs) {
        clock.advanceTo(nowNs);
    }

    /** Hands over the messages of a datagram, whether it belongs to a stream or not. */
    void onDatagram(InetSocketAddress from, int length, DatagramPort.Handler handler) {
        delivery.begin(handler);
        try {
            guard.onDatagram(from, length, clock.nanoTime(), delivery);
        } catch (Exception | LinkageError | InternalError e) {
            if (delivery.isInHandler) {
                throw e;
            }
            giveUp(e);
        }
    }

    /** Must not be called from a handler, whose buffer it might unmap. */
    void upkeep() {
        if (driver == null || clock.nanoTime() < nextUpkeepNs) {
            return;
        }
        nextUpkeepNs = clock.nanoTime() + UPKEEP_INTERVAL_NS;
        flush();
        try {
            neighbours.upkeep();
            driver.upkeep();
        } catch (Exception | LinkageError | InternalError e) {
            giveUp(e);
        }
        Throwable reported = driver.firstError();
        if (reported != null) {
            giveUp(reported);
        }
        if (warning.isPresent()) {
            close();
        }
    }

    /** Returns false if no stream to the address can take the datagram. */
    boolean offer(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        Neighbour neighbour = neighbours.at(to);
        if (neighbour == null) {
            return false;
        }
        try {
            boolean wasFlushed = !neighbour.outbound.hasUnsent();
            boolean isTaken = neighbour.outbound.offer(buffer, offset, length);
            if (isTaken && wasFlushed) {
                unflushed.add(neighbour.outbound);
            }
            return isTaken;
        } catch (Exception | LinkageError | InternalError e) {
            giveUp(e);
            return false;
        }
    }

    void keep(InetSocketAddress address) {
        try {
            if (driver != null && warning.isEmpty()) {
                neighbours.keep(address, driver);
            }
        } catch (Exception | LinkageError | InternalError e) {
            giveUp(e);
        }
    }

    void flush() {
        try {
            // A duty cycle sends one datagram of each publication.
            for (int i = 0; i < unflushed.size(); i++) {
                OutboundStream stream = unflushed.get(i);
                for (int cycle = 0; cycle < MAX_CYCLES_PER_FLUSH && stream.hasUnsent(); cycle++) {
                    requireNonNull(driver).invoke();
                }
            }
        } catch (Exception | LinkageError | InternalError e) {
            giveUp(e);
        }
        unflushed.clear();
    }

    /** Returns why there are no streams. */
    Optional<String> warning() {
        return warning;
    }

    long rejectedDatagrams() {
        return guard.rejected();
    }

    long streamedDatagrams() {
        return guard.streamed();
    }

    @Nullable
    EmbeddedDriver driver() {
        return driver;
    }

    @Override
    public void close() {
        forgetStreams();
        if (driver != null) {
            driver.close();
            driver = null;
        }
    }

    /** Leaves the driver open until the next upkeep, since a handler may be reading from its buffers. */
    private void giveUp(Throwable error) {
        forgetStreams();
        if (warning.isEmpty()) {
            warn(requireNonNull(driver).explain(error).getMessage());
        }
    }

    private void forgetStreams() {
        neighbours.forgetAll();
        unflushed.clear();
    }

    private void warn(@Nullable String reason) {
        warning = Optional.of("Packets travel as plain datagrams, still encrypted, and not through Aeron. " + reason);
    }

    /** Tells a handler's exceptions, which are its owner's business, from those of Aeron around it. */
    private static final class Delivery implements DatagramPort.Handler {
        private DatagramPort.Handler handler = (from, buffer, offset, length) -> {};
        private boolean isInHandler;

        void begin(DatagramPort.Handler handler) {
            this.handler = handler;
            isInHandler = false;
        }

        @Override
        public void onDatagram(InetSocketAddress from, DirectBuffer buffer, int offset, int length) {
            isInHandler = true;
            handler.onDatagram(from, buffer, offset, length);
            isInHandler = false;
        }
    }
}
