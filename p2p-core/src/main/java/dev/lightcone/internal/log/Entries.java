package dev.lightcone.internal.log;

import dev.lightcone.internal.codecs.wire.CommitEncoder;
import dev.lightcone.internal.codecs.wire.LongRevealEncoder;
import dev.lightcone.internal.codecs.wire.OpenEncoder;
import dev.lightcone.internal.codecs.wire.PartEncoder;
import dev.lightcone.internal.codecs.wire.RevealEncoder;
import dev.lightcone.internal.codecs.wire.SameEncoder;
import dev.lightcone.internal.wire.Tape;
import dev.lightcone.internal.wire.Wire;

/** Finds where a log's entries end, without decoding them. */
final class Entries {
    static final int PART_BYTES = 254;
    static final int COMMIT_LENGTH = Wire.TAG_LENGTH + CommitEncoder.BLOCK_LENGTH;

    /** The bytes before the action in either kind of Reveal, and in an Open or a Part; the last is its length. */
    static final int REVEAL_HEADER = Wire.TAG_LENGTH + RevealEncoder.BLOCK_LENGTH + RevealEncoder.actionHeaderLength();

    static final int OPEN_HEADER = Wire.TAG_LENGTH + OpenEncoder.BLOCK_LENGTH + OpenEncoder.actionHeaderLength();

    private Entries() {}

    /** Returns the length of the entry at {@code index}, or -1 if no whole entry stands before {@code limit}. */
    static int length(byte[] log, int index, int limit) {
        int length =
                switch (log[index]) {
                    case CommitEncoder.TEMPLATE_ID -> COMMIT_LENGTH;
                    case SameEncoder.TEMPLATE_ID -> Wire.TAG_LENGTH;
                    case RevealEncoder.TEMPLATE_ID, LongRevealEncoder.TEMPLATE_ID ->
                        withAction(log, index, limit, REVEAL_HEADER);
                    case OpenEncoder.TEMPLATE_ID, PartEncoder.TEMPLATE_ID -> withAction(log, index, limit, OPEN_HEADER);
                    default -> -1;
                };
        return index + length <= limit ? length : -1;
    }

    /** Returns how many bytes from {@code index} on are whole entries before {@code limit}. */
    static int wholeLength(byte[] log, int index, int limit) {
        int end = index;
        for (int length; end < limit && (length = length(log, end, limit)) > 0; ) {
            end += length;
        }
        return end - index;
    }

    /** Follows the parts that no action has taken yet, through the whole entries between two indexes. */
    static void followParts(byte[] log, int from, int to, Tape parts) {
        for (int index = from, length; index < to; index += length) {
            length = length(log, index, to);
            if (log[index] == PartEncoder.TEMPLATE_ID) {
                parts.append(log, index + OPEN_HEADER, length - OPEN_HEADER);
            } else if (log[index] == LongRevealEncoder.TEMPLATE_ID) {
                parts.discardBefore(parts.end());
            }
        }
    }

    private static int withAction(byte[] log, int index, int limit, int header) {
        return index + header <= limit ? header + Byte.toUnsignedInt(log[index + header - 1]) : -1;
    }
}
