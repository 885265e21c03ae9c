package dev.lightcone.net.internal.port;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.net.internal.port.driver.DriverClock;
import dev.lightcone.net.internal.port.driver.EmbeddedDriver;
import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.HeaderFlyweight;
import io.aeron.protocol.SetupFlyweight;
import io.aeron.protocol.StatusMessageFlyweight;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The addresses that have streams, each for as long as the layer above keeps asking for it. */
final class Neighbours {
    static final int MAX_NEIGHBOURS = 128;
    static final long LEASE_NS = SECONDS.toNanos(5);

    /** The two streams shared with one address. */
    static final class Neighbour {
        final InetSocketAddress address;
        final OutboundStream outbound;
        final InboundStream inbound;
        private long leaseEndNs;

        private Neighbour(InetSocketAddress address, OutboundStream outbound, InboundStream inbound) {
            this.address = address;
            this.outbound = outbound;
            this.inbound = inbound;
        }
    }

    private final List<Neighbour> all = new ArrayList<>();
    private final Map<InetSocketAddress, Neighbour> byAddress = new HashMap<>();
    private final Int2ObjectHashMap<Neighbour> bySessionId = new Int2ObjectHashMap<>();
    private final DataHeaderFlyweight header = new DataHeaderFlyweight();
    private final SetupFlyweight setup = new SetupFlyweight();
    private final StatusMessageFlyweight status = new StatusMessageFlyweight();
    private final ShortFrames shortFrames = new ShortFrames();
    private final Line line;
    private final DriverClock clock;
    private final RandomGenerator random;

    Neighbours(Line line, DriverClock clock, RandomGenerator random) {
        this.line = line;
        this.clock = clock;
        this.random = random;
    }

    @Nullable
    Neighbour at(InetSocketAddress address) {
        return byAddress.get(address);
    }

    void keep(InetSocketAddress address, EmbeddedDriver driver) {
        Neighbour neighbour = byAddress.get(address);
        if (neighbour == null) {
            int sessionId = all.size() < MAX_NEIGHBOURS ? random.nextInt() : 0;
            if (sessionId == 0 || bySessionId.containsKey(sessionId)) {
                return;
            }
            neighbour = new Neighbour(
                    address,
                    new OutboundStream(driver, line, shortFrames, address, sessionId),
                    new InboundStream(driver, line, address));
            all.add(neighbour);
            byAddress.put(address, neighbour);
            bySessionId.put(sessionId, neighbour);
        }
        neighbour.leaseEndNs = clock.nanoTime() + LEASE_NS;
    }

    void upkeep() {
        for (int i = all.size() - 1; i >= 0; i--) {
            Neighbour neighbour = all.get(i);
            if (clock.nanoTime() < neighbour.leaseEndNs) {
                neighbour.inbound.keepAlive(clock.nanoTime());
            } else {
                all.remove(i);
                byAddress.remove(neighbour.address);
                bySessionId.remove(neighbour.outbound.sessionId());
                neighbour.outbound.close();
            }
        }
    }

    /** Drops every stream without a word to the driver. */
    void forgetAll() {
        all.clear();
        byAddress.clear();
        bySessionId.clear();
    }

    void onPublicationFrames(ByteBuffer datagram) {
        header.wrap(datagram, datagram.position(), datagram.remaining());
        setup.wrap(header);
        boolean isSetup = header.headerType() == HeaderFlyweight.HDR_TYPE_SETUP;
        Neighbour neighbour = bySessionId.get(isSetup ? setup.sessionId() : header.sessionId());
        if (neighbour != null) {
            neighbour.outbound.onFrames(header, datagram, clock.nanoTime());
        }
    }

    void onImageStatus(ByteBuffer frame, InetSocketAddress to) {
        status.wrap(frame, frame.position(), frame.remaining());
        Neighbour neighbour = byAddress.get(to);
        if (neighbour != null && status.headerType() == HeaderFlyweight.HDR_TYPE_SM) {
            neighbour.inbound.onStatus(status, frame);
        }
    }
}
