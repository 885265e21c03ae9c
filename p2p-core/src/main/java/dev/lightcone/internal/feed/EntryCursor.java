package dev.lightcone.internal.feed;

import dev.lightcone.internal.codecs.wire.ActDecoder;
import dev.lightcone.internal.codecs.wire.AgreedDecoder;
import dev.lightcone.internal.codecs.wire.AttestationDecoder;
import dev.lightcone.internal.codecs.wire.BanDecoder;
import dev.lightcone.internal.codecs.wire.CloseDecoder;
import dev.lightcone.internal.codecs.wire.DiffersDecoder;
import dev.lightcone.internal.codecs.wire.EndDecoder;
import dev.lightcone.internal.codecs.wire.HoldDecoder;
import dev.lightcone.internal.codecs.wire.MarkDecoder;
import dev.lightcone.internal.codecs.wire.MoveDecoder;
import dev.lightcone.internal.codecs.wire.SealDecoder;
import dev.lightcone.internal.codecs.wire.SeatChangeDecoder;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Tape;
import dev.lightcone.internal.wire.Wire;
import java.nio.ByteOrder;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.sbe.MessageDecoderFlyweight;

/** Walks the entries on a tape, which may end in the middle of one. */
public final class EntryCursor {
    private final Tape tape;
    private final UnsafeBuffer view = new UnsafeBuffer(0, 0);
    private long position;
    private int length;

    public EntryCursor(Tape tape) {
        this.tape = tape;
    }

    /** Looks at the entry that starts at a position. Returns false if it doesn't end by the limit. */
    public boolean moveTo(long start, long limit) {
        if (start >= limit) {
            return false;
        }
        position = start;
        view.wrap(tape.array(), tape.index(start), (int) (limit - start));
        int templateId = templateId();
        length = Wire.TAG_LENGTH + blockLength(templateId);
        if (hasData(templateId)) {
            boolean isCut = length + Short.BYTES > view.capacity();
            length += Short.BYTES + (isCut ? 0 : Short.toUnsignedInt(view.getShort(length, ByteOrder.LITTLE_ENDIAN)));
        }
        return length <= view.capacity();
    }

    public int templateId() {
        return view.getByte(0);
    }

    public long position() {
        return position;
    }

    public long end() {
        return position + length;
    }

    /** Points a decoder at the entry, until the tape next changes. */
    public <D extends MessageDecoderFlyweight> D read(D decoder) {
        return Wire.frame(view, decoder);
    }

    /** Returns where the entry's field of variable length starts on the tape, which is with that length. */
    public long dataPosition() {
        return position + Wire.TAG_LENGTH + blockLength(templateId());
    }

    /** Points a view at such a field's bytes, until the tape next changes. */
    public void viewData(long dataPosition, DirectBuffer out) {
        byte[] bytes = tape.array();
        int index = tape.index(dataPosition);
        out.wrap(bytes, index + Short.BYTES, (bytes[index] & 0xFF) | (bytes[index + 1] & 0xFF) << Byte.SIZE);
    }

    /** Appends a message as an entry. */
    static void append(Tape tape, Message entry) {
        tape.append(new byte[] {(byte) entry.templateId()}, 0, Wire.TAG_LENGTH);
        tape.append(entry.array(), 0, entry.length());
    }

    private static boolean hasData(int templateId) {
        return templateId == ActDecoder.TEMPLATE_ID
                || templateId == MoveDecoder.TEMPLATE_ID
                || templateId == SeatChangeDecoder.TEMPLATE_ID
                || templateId == AgreedDecoder.TEMPLATE_ID;
    }

    private static int blockLength(int templateId) {
        return switch (templateId) {
            case MarkDecoder.TEMPLATE_ID -> MarkDecoder.BLOCK_LENGTH;
            case ActDecoder.TEMPLATE_ID -> ActDecoder.BLOCK_LENGTH;
            case CloseDecoder.TEMPLATE_ID -> CloseDecoder.BLOCK_LENGTH;
            case SeatChangeDecoder.TEMPLATE_ID -> SeatChangeDecoder.BLOCK_LENGTH;
            case BanDecoder.TEMPLATE_ID -> BanDecoder.BLOCK_LENGTH;
            case HoldDecoder.TEMPLATE_ID -> HoldDecoder.BLOCK_LENGTH;
            case AgreedDecoder.TEMPLATE_ID -> AgreedDecoder.BLOCK_LENGTH;
            case AttestationDecoder.TEMPLATE_ID -> AttestationDecoder.BLOCK_LENGTH;
            case DiffersDecoder.TEMPLATE_ID -> DiffersDecoder.BLOCK_LENGTH;
            case SealDecoder.TEMPLATE_ID -> SealDecoder.BLOCK_LENGTH;
            case EndDecoder.TEMPLATE_ID -> EndDecoder.BLOCK_LENGTH;
            case MoveDecoder.TEMPLATE_ID -> MoveDecoder.BLOCK_LENGTH;
            default -> throw new MalformedException("an unknown entry");
        };
    }
}
