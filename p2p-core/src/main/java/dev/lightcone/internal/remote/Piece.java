package dev.lightcone.internal.remote;

import dev.lightcone.internal.codecs.wire.FragmentDecoder;
import dev.lightcone.internal.codecs.wire.FragmentEncoder;
import dev.lightcone.internal.codecs.wire.Packing;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Wire;

/** What one fragment carries of a message. The message's fields are repeated in each; those of the first count. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Piece(int templateId, int messageLength, Packing packing, byte[] array, int offset, int length) {
    /** With its frame, and the key by which a referee carries it, a piece fills a packet. */
    static final int MOST_BYTES = 986;

    /** So much of a message is compressed at a time. */
    static final int BLOCK_BYTES = 64 * 1024;

    /** Copies the piece out of a fragment. */
    public static Piece of(FragmentDecoder fragment) {
        MalformedException.unless(fragment.messageLength() >= 0, "a message's length");
        MalformedException.unless(fragment.packingRaw() <= Packing.DEFLATED_END.value(), "a packing");
        byte[] bytes = Wire.bytes(fragment::wrapBytes);
        return new Piece(fragment.templateId(), fragment.messageLength(), fragment.packing(), bytes, 0, bytes.length);
    }

    void write(FragmentEncoder fragment) {
        fragment.templateId((short) templateId)
                .messageLength(messageLength)
                .packing(packing)
                .putBytes(array, offset, length);
    }
}
