package dev.lightcone.net.internal.port;

import dev.lightcone.net.internal.port.Neighbours.Neighbour;
import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.HeaderFlyweight;
import io.aeron.protocol.SetupFlyweight;
import io.aeron.protocol.StatusMessageFlyweight;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Stands between the socket and the driver. Only well-formed frames from a neighbour's address reach the driver, so
 * nobody else can make it map a buffer, keep an image or answer.
 */
final class FrameGuard {
    private final UnsafeBuffer datagram;
    private final DataHeaderFlyweight data;
    private final SetupFlyweight setup;
    private final StatusMessageFlyweight status;
    private final Frames frames = new Frames();
    private final ShortFrames shortFrames = new ShortFrames();
    private final Neighbours neighbours;
    private long rejected;
    private long streamed;

    FrameGuard(ByteBuffer received, Neighbours neighbours) {
        this.datagram = new UnsafeBuffer(received);
        this.data = new DataHeaderFlyweight(received);
        this.setup = new SetupFlyweight(received);
        this.status = new StatusMessageFlyweight(received);
        this.neighbours = neighbours;
    }

    void onDatagram(InetSocketAddress from, int wireLength, long nowNs, DatagramPort.Handler handler) {
        int length = ShortFrames.isShort(datagram, wireLength) ? shortFrames.restore(data, wireLength) : wireLength;
        if (!Frames.isFrame(datagram, length)) {
            handler.onDatagram(from, datagram, 0, length);
            return;
        }
        Neighbour neighbour = neighbours.at(from);
        int type = data.headerType();
        if (type == HeaderFlyweight.HDR_TYPE_SETUP && Frames.isValid(setup, length)) {
            if (neighbour != null) {
                neighbour.inbound.onSetup(setup, nowNs);
            }
        } else if (type == HeaderFlyweight.HDR_TYPE_SM && Frames.isValid(status, length)) {
            if (neighbour != null) {
                neighbour.outbound.onStatus(status);
            }
        } else {
            long endPosition = frames.endPosition(datagram, length);
            if (endPosition == Frames.MALFORMED) {
                rejected++;
            } else if (neighbour != null && neighbour.inbound.onData(data, length, endPosition, nowNs, handler)) {
                streamed++;
            } else {
                // Overtaken, or from a neighbour whose NAT has moved it: the layer above will know.
                frames.unpack(datagram, length, from, handler);
            }
        }
    }

    long rejected() {
        return rejected;
    }

    long streamed() {
        return streamed;
    }
}
