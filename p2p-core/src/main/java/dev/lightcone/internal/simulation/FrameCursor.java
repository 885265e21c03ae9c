package dev.lightcone.internal.simulation;

import dev.lightcone.internal.codecs.wire.CommitDecoder;
import dev.lightcone.internal.codecs.wire.ComplaintDecoder;
import dev.lightcone.internal.codecs.wire.FragmentDecoder;
import dev.lightcone.internal.codecs.wire.GatherDecoder;
import dev.lightcone.internal.codecs.wire.GoodbyeDecoder;
import dev.lightcone.internal.codecs.wire.HelloDecoder;
import dev.lightcone.internal.codecs.wire.LackDecoder;
import dev.lightcone.internal.codecs.wire.LobbyWaitDecoder;
import dev.lightcone.internal.codecs.wire.LongRevealDecoder;
import dev.lightcone.internal.codecs.wire.OpenDecoder;
import dev.lightcone.internal.codecs.wire.PartDecoder;
import dev.lightcone.internal.codecs.wire.ReceiptDecoder;
import dev.lightcone.internal.codecs.wire.RefusalDecoder;
import dev.lightcone.internal.codecs.wire.RevealDecoder;
import dev.lightcone.internal.codecs.wire.SameDecoder;
import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import dev.lightcone.internal.codecs.wire.StateHashDecoder;
import dev.lightcone.internal.codecs.wire.StatusDecoder;
import dev.lightcone.internal.codecs.wire.TurnTimeDecoder;
import java.nio.ByteOrder;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.sbe.MessageDecoderFlyweight;

/** Walks the frames of a well-formed packet, or the entries of a log, by the schema alone, as an eavesdropper would. */
public final class FrameCursor {
    private final UnsafeBuffer bytes = new UnsafeBuffer(0, 0);
    private int start;
    private int end;
    private int limit;

    public FrameCursor wrap(DirectBuffer buffer, int offset, int length) {
        bytes.wrap(buffer);
        end = offset;
        limit = offset + length;
        return this;
    }

    /** Moves to the next frame. Returns false after the last. */
    public boolean next() {
        if (end >= limit) {
            return false;
        }
        start = end;
        int body = start + 1;
        end = switch (template()) {
            case HelloDecoder.TEMPLATE_ID -> after16(body + HelloDecoder.BLOCK_LENGTH);
            case RefusalDecoder.TEMPLATE_ID -> after16(body);
            case GoodbyeDecoder.TEMPLATE_ID -> body + GoodbyeDecoder.BLOCK_LENGTH;
            case FragmentDecoder.TEMPLATE_ID -> after16(body + FragmentDecoder.BLOCK_LENGTH);
            case ReceiptDecoder.TEMPLATE_ID -> after8(body + ReceiptDecoder.BLOCK_LENGTH);
            case StatusDecoder.TEMPLATE_ID -> body + StatusDecoder.BLOCK_LENGTH;
            case SegmentDecoder.TEMPLATE_ID -> after8(after8(after16(body + SegmentDecoder.BLOCK_LENGTH)));
            case LackDecoder.TEMPLATE_ID -> body + LackDecoder.BLOCK_LENGTH;
            case ComplaintDecoder.TEMPLATE_ID -> body + ComplaintDecoder.BLOCK_LENGTH;

            case LobbyWaitDecoder.TEMPLATE_ID -> body + LobbyWaitDecoder.BLOCK_LENGTH;
            case GatherDecoder.TEMPLATE_ID -> body + GatherDecoder.BLOCK_LENGTH;
            case TurnTimeDecoder.TEMPLATE_ID -> body + TurnTimeDecoder.BLOCK_LENGTH;
            case StateHashDecoder.TEMPLATE_ID -> body + StateHashDecoder.BLOCK_LENGTH;
            case CommitDecoder.TEMPLATE_ID -> body + CommitDecoder.BLOCK_LENGTH;
            case RevealDecoder.TEMPLATE_ID, LongRevealDecoder.TEMPLATE_ID -> after8(body + RevealDecoder.BLOCK_LENGTH);
            case OpenDecoder.TEMPLATE_ID, PartDecoder.TEMPLATE_ID -> after8(body);
            case SameDecoder.TEMPLATE_ID -> body;
            default -> throw new IllegalStateException("the wire carries the unknown template " + template());
        };
        return true;
    }

    public int template() {
        return bytes.getByte(start);
    }

    /** Returns where the frame starts, with its template id. */
    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    /** Points a decoder of the current template at the frame. */
    public <D extends MessageDecoderFlyweight> D read(D decoder) {
        decoder.wrap(bytes, start + 1, decoder.sbeBlockLength(), decoder.sbeSchemaVersion());
        return decoder;
    }

    private int after8(int at) {
        return at + Byte.BYTES + Byte.toUnsignedInt(bytes.getByte(at));
    }

    private int after16(int at) {
        return at + Short.BYTES + Short.toUnsignedInt(bytes.getShort(at, ByteOrder.LITTLE_ENDIAN));
    }
}
