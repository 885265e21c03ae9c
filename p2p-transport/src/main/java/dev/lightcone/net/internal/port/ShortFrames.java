package dev.lightcone.net.internal.port;

import static io.aeron.logbuffer.FrameDescriptor.FRAME_ALIGNMENT;
import static io.aeron.protocol.DataHeaderFlyweight.HEADER_LENGTH;

import dev.lightcone.internal.codecs.transport.DatagramKind;
import dev.lightcone.internal.codecs.transport.HeadDecoder;
import dev.lightcone.internal.codecs.transport.ShortFrameDecoder;
import dev.lightcone.internal.codecs.transport.ShortFrameEncoder;
import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.HeaderFlyweight;
import java.nio.ByteBuffer;
import org.agrona.BitUtil;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Compresses the header of a datagram that holds one message. Since all streams have {@linkplain Frames one shape}, a
 * session and a position say all that Aeron's 32 bytes and its padding do, which are a sixth of a tick's packet.
 */
final class ShortFrames {
    private static final int SHORT_HEADER_LENGTH = ShortFrameEncoder.BLOCK_LENGTH;

    private final ShortFrameEncoder encoder = new ShortFrameEncoder();
    private final ShortFrameDecoder decoder = new ShortFrameDecoder();
    private final ByteBuffer shortened = ByteBuffer.allocateDirect(Frames.MTU);
    private final UnsafeBuffer scratch = new UnsafeBuffer(shortened);
    private final UnsafeBuffer template = DataHeaderFlyweight.createDefaultHeader(0, Frames.STREAM_ID, 0);

    static boolean isShort(UnsafeBuffer datagram, int length) {
        return length > SHORT_HEADER_LENGTH
                && length <= SHORT_HEADER_LENGTH + DatagramPort.MAX_DATAGRAM_BYTES
                && datagram.getByte(HeadDecoder.kindEncodingOffset()) == DatagramKind.SHORT_FRAME.value();
    }

    /** Returns the datagram that starts with this frame: its short form, valid until the next call, if it has one. */
    ByteBuffer shorten(DataHeaderFlyweight frame, ByteBuffer datagram) {
        long position = Frames.position(frame.termId(), frame.termOffset()) / FRAME_ALIGNMENT;
        if (frame.headerType() != HeaderFlyweight.HDR_TYPE_DATA
                || BitUtil.align(frame.frameLength(), FRAME_ALIGNMENT) != datagram.remaining()
                || position > ShortFrameEncoder.positionMaxValue()) {
            return datagram;
        }
        int length = frame.frameLength() - HEADER_LENGTH;
        encoder.wrap(scratch, 0)
                .position(position)
                .head()
                .sessionId(frame.sessionId())
                .kind(DatagramKind.SHORT_FRAME);
        scratch.putBytes(SHORT_HEADER_LENGTH, frame, HEADER_LENGTH, length);
        return shortened.clear().limit(SHORT_HEADER_LENGTH + length);
    }

    /** Turns a datagram that {@link #isShort} into the whole frame, in place, and returns its length. That is unchecked. */
    int restore(DataHeaderFlyweight datagram, int length) {
        decoder.wrap(datagram, 0, SHORT_HEADER_LENGTH, ShortFrameDecoder.SCHEMA_VERSION);
        int sessionId = decoder.head().sessionId();
        long position = decoder.position() * FRAME_ALIGNMENT;
        int messageLength = length - SHORT_HEADER_LENGTH;
        scratch.putBytes(0, datagram, SHORT_HEADER_LENGTH, messageLength);
        datagram.putBytes(0, template, 0, HEADER_LENGTH);
        datagram.putBytes(HEADER_LENGTH, scratch, 0, messageLength);
        datagram.sessionId(sessionId)
                .termId((int) (position / Frames.TERM_LENGTH))
                .termOffset((int) (position % Frames.TERM_LENGTH))
                .frameLength(HEADER_LENGTH + messageLength);
        return BitUtil.align(HEADER_LENGTH + messageLength, FRAME_ALIGNMENT);
    }
}
