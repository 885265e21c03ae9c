package dev.lightcone.net.internal.port;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.net.internal.port.driver.EmbeddedDriver;
import io.aeron.ExclusivePublication;
import io.aeron.Publication;
import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.HeaderFlyweight;
import io.aeron.protocol.StatusMessageFlyweight;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** The publication to one neighbour. It takes only what it can send at once, and is silent while idle. */
final class OutboundStream {
    /** A datagram, and the padding that may precede it at the end of a term. */
    private static final int DATAGRAM_ROOM = 2 * Frames.MTU;

    private static final int LOW_WINDOW_BYTES = 16 * 1024;
    private static final int EAGER_REQUESTS = 10;
    private static final long REQUEST_INTERVAL_NS = SECONDS.toNanos(1);

    private final EmbeddedDriver driver;
    private final Line line;
    private final ShortFrames shortFrames;
    private final InetSocketAddress address;
    private final int sessionId;
    private final long request;
    private @Nullable ExclusivePublication publication;
    private long offeredPosition;
    private long sentPosition;
    private long limitPosition;
    private int unansweredRequests;
    private long lastRequestNs;

    OutboundStream(
            EmbeddedDriver driver, Line line, ShortFrames shortFrames, InetSocketAddress address, int sessionId) {
        this.driver = driver;
        this.line = line;
        this.shortFrames = shortFrames;
        this.address = address;
        this.sessionId = sessionId;
        this.request = driver.requestPublication(sessionId);
    }

    int sessionId() {
        return sessionId;
    }

    /** Returns false if the stream isn't connected, or flow control would hold the datagram back. */
    boolean offer(DirectBuffer buffer, int offset, int length) {
        if (publication == null || isBlocked()) {
            return false;
        }
        long result = publication.offer(buffer, offset, length);
        if (result == Publication.ADMIN_ACTION) {
            result = publication.offer(buffer, offset, length);
        }
        offeredPosition = publication.position();
        return result > 0;
    }

    boolean hasUnsent() {
        return sentPosition < offeredPosition;
    }

    /** Takes a valid status message from the neighbour's address. */
    void onStatus(StatusMessageFlyweight status) {
        long position = Frames.position(status.consumptionTermId(), status.consumptionTermOffset());
        if (status.sessionId() != sessionId || position > sentPosition || !isOpen()) {
            return;
        }
        if (status.flags() == 0) {
            limitPosition = Math.max(limitPosition, position + status.receiverWindowLength());
        }
        unansweredRequests = 0;
        // The driver remembers every receiver id that it sees.
        driver.onStatus(status.receiverId(0), address);
        driver.invoke();
    }

    /** Takes a datagram from the driver's sender, with its first frame's header. */
    void onFrames(DataHeaderFlyweight header, ByteBuffer datagram, long nowNs) {
        boolean isSetup = header.headerType() == HeaderFlyweight.HDR_TYPE_SETUP;
        if (!isSetup && header.frameLength() != 0) {
            sentPosition = Frames.position(header.termId(), header.termOffset()) + datagram.remaining();
            line.send(shortFrames.shorten(header, datagram), address);
        } else if (isSetup || isWindowLow()) {
            // A heartbeat matters only here: it shows the receiver a lost tail, which would keep the window shut.
            requestStatus(datagram, nowNs);
        }
    }

    void close() {
        driver.removePublication(request);
        publication = null;
    }

    private void requestStatus(ByteBuffer frame, long nowNs) {
        if (unansweredRequests < EAGER_REQUESTS || nowNs - lastRequestNs >= REQUEST_INTERVAL_NS) {
            unansweredRequests++;
            lastRequestNs = nowNs;
            line.send(frame, address);
        }
    }

    private boolean isWindowLow() {
        return limitPosition != 0 && limitPosition - offeredPosition <= LOW_WINDOW_BYTES;
    }

    private boolean isBlocked() {
        return limitPosition - offeredPosition < DATAGRAM_ROOM;
    }

    private boolean isOpen() {
        if (publication == null) {
            publication = driver.publication(request);
        }
        return publication != null;
    }
}
