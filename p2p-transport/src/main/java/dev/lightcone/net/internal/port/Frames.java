package dev.lightcone.net.internal.port;

import static io.aeron.protocol.DataHeaderFlyweight.HEADER_LENGTH;

import dev.lightcone.net.internal.port.driver.StreamShape;
import io.aeron.logbuffer.FrameDescriptor;
import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.HeaderFlyweight;
import io.aeron.protocol.SetupFlyweight;
import io.aeron.protocol.StatusMessageFlyweight;
import java.net.InetSocketAddress;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The one shape that every stream has, and the check of a datagram against it. The driver trusts the frames that it is
 * given, so none reaches it unchecked. An instance is a flyweight.
 */
final class Frames {
    static final int STREAM_ID = 1;
    static final int TERM_LENGTH = 256 * 1024;
    static final int WINDOW_BYTES = TERM_LENGTH / 2;

    /** Fits the smallest IPv6 path. */
    static final int MTU = DatagramPort.MAX_DATAGRAM_BYTES + HEADER_LENGTH;

    static final StreamShape SHAPE = new StreamShape(STREAM_ID, TERM_LENGTH, MTU, WINDOW_BYTES);

    static final long MALFORMED = -1;

    /** Streams start at term 0; this leaves room to add to a term id without overflow. */
    private static final int MAX_TERM_ID = 1 << 30;

    private final DataHeaderFlyweight frame = new DataHeaderFlyweight();

    static boolean isFrame(DirectBuffer datagram, int length) {
        return length >= HeaderFlyweight.MIN_HEADER_LENGTH
                && datagram.getByte(HeaderFlyweight.VERSION_FIELD_OFFSET) == HeaderFlyweight.CURRENT_VERSION;
    }

    /** Returns a place in a stream, or {@link #MALFORMED}. */
    static long position(int termId, int termOffset) {
        boolean isValid = termId >= 0
                && termId < MAX_TERM_ID
                && termOffset >= 0
                && termOffset < TERM_LENGTH
                && termOffset % FrameDescriptor.FRAME_ALIGNMENT == 0;
        return isValid ? (long) termId * TERM_LENGTH + termOffset : MALFORMED;
    }

    static boolean isValid(SetupFlyweight setup, int length) {
        return length == SetupFlyweight.HEADER_LENGTH
                && setup.flags() == 0
                && setup.streamId() == STREAM_ID
                && setup.termLength() == TERM_LENGTH
                && setup.mtuLength() == MTU
                && setup.initialTermId() == 0
                && position(setup.activeTermId(), setup.termOffset()) != MALFORMED;
    }

    static boolean isValid(StatusMessageFlyweight status, int length) {
        return length == StatusMessageFlyweight.HEADER_LENGTH
                && status.streamId() == STREAM_ID
                && (status.flags() == 0 || status.flags() == StatusMessageFlyweight.SEND_SETUP_FLAG)
                && status.receiverWindowLength() >= 0
                && status.receiverWindowLength() <= WINDOW_BYTES
                && position(status.consumptionTermId(), status.consumptionTermOffset()) != MALFORMED;
    }

    /**
     * Returns the position after a heartbeat or a datagram of whole messages, or {@link #MALFORMED}. That includes
     * fragments and the end of a stream, which no peer sends.
     */
    long endPosition(UnsafeBuffer datagram, int length) {
        if (length < HEADER_LENGTH || length > MTU || length % FrameDescriptor.FRAME_ALIGNMENT != 0) {
            return MALFORMED;
        }
        frame.wrap(datagram, 0, HEADER_LENGTH);
        long start = position(frame.termId(), frame.termOffset());
        int termRoom = TERM_LENGTH - frame.termOffset();
        if (start == MALFORMED || length > termRoom) {
            return MALFORMED;
        }
        for (int offset = 0; offset < length; offset += aligned(frame.frameLength())) {
            frame.wrap(datagram, offset, HEADER_LENGTH);
            int frameLength = frame.frameLength();
            if (frame.streamId() != STREAM_ID || frame.flags() != DataHeaderFlyweight.BEGIN_AND_END_FLAGS) {
                return MALFORMED;
            }
            if (frame.headerType() == HeaderFlyweight.HDR_TYPE_PAD) {
                boolean endsTerm = offset + HEADER_LENGTH == length && frameLength == termRoom - offset;
                return endsTerm ? start + termRoom : MALFORMED;
            }
            if (frame.headerType() != HeaderFlyweight.HDR_TYPE_DATA) {
                return MALFORMED;
            }
            if (frameLength == 0 && length == HEADER_LENGTH) {
                return start;
            }
            if (frameLength <= HEADER_LENGTH || frameLength > length - offset) {
                return MALFORMED;
            }
        }
        return start + length;
    }

    /** Hands over the messages of a datagram that has an {@link #endPosition}, without an image. */
    void unpack(UnsafeBuffer datagram, int length, InetSocketAddress from, DatagramPort.Handler handler) {
        for (int offset = 0; offset + HEADER_LENGTH < length; ) {
            frame.wrap(datagram, offset, HEADER_LENGTH);
            int frameLength = frame.frameLength();
            handler.onDatagram(from, datagram, offset + HEADER_LENGTH, frameLength - HEADER_LENGTH);
            offset += aligned(frameLength);
        }
    }

    private static int aligned(int frameLength) {
        return BitUtil.align(frameLength, FrameDescriptor.FRAME_ALIGNMENT);
    }
}
