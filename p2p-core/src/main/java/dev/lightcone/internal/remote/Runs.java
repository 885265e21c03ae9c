package dev.lightcone.internal.remote;

import dev.lightcone.internal.codecs.wire.ReceiptEncoder;
import java.util.BitSet;

/**
 * A receipt's list of the fragments past its first gap: the lengths of the runs that are missing and that have arrived,
 * in turns. A length under 128 takes one byte; a greater one takes two, the high one first and with its top bit set.
 */
final class Runs {
    private static final int LONG = 0x80;
    private static final int MOST_BYTES = 254;
    private static final int MOST_PAIR_BYTES = 4;

    private final byte[] bytes;
    private int offset;
    private int runEnd;
    private boolean isInArrivedRun = true;

    Runs(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Lists as many runs as fit, the oldest first, and returns where the last of them ends. */
    static int write(BitSet arrived, ReceiptEncoder receipt) {
        byte[] bytes = new byte[MOST_BYTES];
        int length = 0;
        int end = 0;
        for (int start; (start = arrived.nextSetBit(end)) >= 0 && length + MOST_PAIR_BYTES <= MOST_BYTES; ) {
            length = put(start - end, bytes, length);
            end = arrived.nextClearBit(start);
            length = put(end - start, bytes, length);
        }
        receipt.putLater(bytes, 0, length);
        return end;
    }

    /** Returns whether the fragment so far ahead has arrived. Ask in rising order. */
    boolean hasArrived(long ahead) {
        while (ahead >= runEnd) {
            if (offset == bytes.length) {
                return false;
            }
            int length = Byte.toUnsignedInt(bytes[offset++]);
            if (length >= LONG && offset < bytes.length) {
                length = (length - LONG) << Byte.SIZE | Byte.toUnsignedInt(bytes[offset++]);
            }
            runEnd += length;
            isInArrivedRun = !isInArrivedRun;
        }
        return isInArrivedRun;
    }

    private static int put(int length, byte[] bytes, int offset) {
        int at = offset;
        if (length >= LONG) {
            bytes[at++] = (byte) (LONG | length >> Byte.SIZE);
        }
        bytes[at++] = (byte) length;
        return at;
    }
}
