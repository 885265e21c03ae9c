package dev.lightcone.net.internal.port;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.lightcone.net.internal.port.driver.EmbeddedDriver;
import io.aeron.Image;
import io.aeron.logbuffer.FragmentHandler;
import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.SetupFlyweight;
import io.aeron.protocol.StatusMessageFlyweight;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The image of one neighbour's publication.
 *
 * <p>An image can't take a frame that arrives after a later one, and Aeron would drop it. Such a frame is declined here,
 * and the port unpacks it instead. So jitter causes no loss, and nothing forged into a stream can shut real frames out.
 */
final class InboundStream {
    private static final int NO_IMAGE = 0;
    private static final long RENEWAL_INTERVAL_NS = MILLISECONDS.toNanos(250);
    private static final long HEARTBEAT_INTERVAL_NS = EmbeddedDriver.IMAGE_LIVENESS_NS / 4;
    private static final int STATUS_COPIES = 3;

    /** Enough duty cycles to fill a gap that spans two terms. */
    private static final int MAX_CYCLES = 12;

    private final DataHeaderFlyweight heartbeat =
            new DataHeaderFlyweight(DataHeaderFlyweight.createDefaultHeader(0, Frames.STREAM_ID, 0));
    private final EmbeddedDriver driver;
    private final Line line;
    private final InetSocketAddress address;
    private final FragmentHandler fragments;
    private DatagramPort.Handler handler = (from, buffer, offset, length) -> {};
    private @Nullable Image image;
    private int imageId = NO_IMAGE;
    private int senderSessionId;
    private long highPosition;
    private long statusPosition;
    private int statusCopiesLeft;
    private long nextRenewalNs;
    private long nextElicitNs;
    private long nextHeartbeatNs;

    InboundStream(EmbeddedDriver driver, Line line, InetSocketAddress address) {
        this.driver = driver;
        this.line = line;
        this.address = address;
        this.fragments = (buffer, offset, length, header) -> handler.onDatagram(address, buffer, offset, length);
    }

    /** Takes a valid setup frame. A new session id means that the neighbour has restarted its stream. */
    void onSetup(SetupFlyweight setup, long nowNs) {
        if (carries(setup.sessionId())) {
            statusCopiesLeft = 1;
        } else if (nowNs >= nextRenewalNs) {
            nextRenewalNs = nowNs + RENEWAL_INTERVAL_NS;
            image = null;
            imageId = driver.nextImageId();
            senderSessionId = setup.sessionId();
            highPosition = Frames.position(setup.activeTermId(), setup.termOffset());
            statusPosition = highPosition;
            statusCopiesLeft = 1;
            driver.onSetup(setup.sessionId(imageId), address);
            driver.upkeep();
        }
    }

    /** Returns whether a well-formed datagram went through the image, and its messages to the handler. */
    boolean onData(
            DataHeaderFlyweight datagram, int length, long endPosition, long nowNs, DatagramPort.Handler handler) {
        if (!carries(datagram.sessionId())) {
            elicitSetup(datagram.sessionId(), nowNs);
            return false;
        }
        if (datagram.frameLength() == 0) {
            statusCopiesLeft = 1;
        }
        Image image = this.image;
        if (image == null
                || Frames.position(datagram.termId(), datagram.termOffset()) < highPosition
                || endPosition > statusPosition + Frames.WINDOW_BYTES) {
            return false;
        }
        highPosition = endPosition;
        driver.onData(datagram.sessionId(imageId), length, address);
        this.handler = handler;
        for (int cycle = 0; cycle < MAX_CYCLES && image.position() < highPosition; cycle++) {
            if (image.poll(fragments, Integer.MAX_VALUE) == 0) {
                driver.invoke();
            }
        }
        if (highPosition - statusPosition > Frames.WINDOW_BYTES / 4) {
            // One cycle to notice that the window has moved, and one to say so.
            driver.invoke();
            driver.invoke();
        }
        return true;
    }

    /** Takes a status message from the driver's receiver, and sends it if it is news or was asked for. */
    void onStatus(StatusMessageFlyweight status, ByteBuffer frame) {
        if (status.flags() == StatusMessageFlyweight.SEND_SETUP_FLAG) {
            line.send(frame, address);
        } else if (status.sessionId() == imageId && status.flags() == 0) {
            long position = Frames.position(status.consumptionTermId(), status.consumptionTermOffset());
            if (position > statusPosition) {
                statusPosition = position;
                statusCopiesLeft = STATUS_COPIES;
            }
            if (statusCopiesLeft > 0) {
                statusCopiesLeft--;
                status.sessionId(senderSessionId);
                line.send(frame, address);
            }
        }
    }

    /** Stands in for the sender's heartbeats, so that the image lives exactly as long as this is called. */
    void keepAlive(long nowNs) {
        if (nowNs >= nextHeartbeatNs && carries(senderSessionId)) {
            nextHeartbeatNs = nowNs + HEARTBEAT_INTERVAL_NS;
            heartbeat
                    .sessionId(imageId)
                    .termId((int) (highPosition / Frames.TERM_LENGTH))
                    .termOffset((int) (highPosition % Frames.TERM_LENGTH));
            driver.onData(heartbeat, DataHeaderFlyweight.HEADER_LENGTH, address);
        }
    }

    private boolean carries(int sessionId) {
        if (image == null && imageId != NO_IMAGE) {
            image = driver.image(imageId);
        }
        return sessionId == senderSessionId && image != null && !image.isClosed();
    }

    private void elicitSetup(int sessionId, long nowNs) {
        if (nowNs >= Math.max(nextElicitNs, nextRenewalNs)) {
            nextElicitNs = nowNs + RENEWAL_INTERVAL_NS;
            driver.elicitSetup(sessionId, address);
        }
    }
}
