package dev.lightcone.internal.world;

import dev.lightcone.internal.Check;
import dev.lightcone.internal.Unflipped;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.agrona.ExpandableArrayBuffer;

/** One tick's announcements, or its broadcasts. The memory is kept for a later tick. */
final class Messages {
    static final int MESSAGE_BYTES = 1024;

    private static final long HASH_FACTOR = 0x9E3779B97F4A7C15L;

    /** Each message follows its length. */
    private final ExpandableArrayBuffer bytes = new ExpandableArrayBuffer(64);

    /** The sender above the offset, so that sorting orders by sender and then by call. */
    private long[] entries = new long[4];

    private int count;
    private int length;

    void add(int sender, ByteBuffer message) {
        int size = Check.size("a message", message, MESSAGE_BYTES);
        Unflipped.logOnce("a message", message);
        if (count == entries.length) {
            entries = Arrays.copyOf(entries, 2 * count);
        }
        bytes.checkLimit(length + Short.BYTES + size);
        bytes.putShort(length, (short) size);
        message.get(message.position(), bytes.byteArray(), length + Short.BYTES, size);
        entries[count++] = (long) sender << Integer.SIZE | length;
        length += Short.BYTES + size;
    }

    int count() {
        return count;
    }

    int sender(int index) {
        return (int) (entries[Objects.checkIndex(index, count)] >> Integer.SIZE);
    }

    ByteBuffer lend(int index, Loans loans) {
        int offset = (int) entries[Objects.checkIndex(index, count)];
        return loans.lend(index, bytes, offset + Short.BYTES, bytes.getShort(offset));
    }

    /** Returns a hash of the senders and the messages, in their present order. */
    long fingerprint() {
        long hash = count;
        for (int i = 0; i < count; i++) {
            int offset = (int) entries[i];
            hash = hash * HASH_FACTOR + sender(i);
            for (int end = offset + Short.BYTES + bytes.getShort(offset); offset < end; offset++) {
                hash = hash * HASH_FACTOR + bytes.getByte(offset);
            }
        }
        return hash;
    }

    void sortBySender() {
        Arrays.sort(entries, 0, count);
    }

    void copyFrom(Messages other) {
        count = other.count;
        length = other.length;
        if (count > 0) {
            entries = entries.length < count ? new long[other.entries.length] : entries;
            System.arraycopy(other.entries, 0, entries, 0, count);
            bytes.putBytes(0, other.bytes.byteArray(), 0, length);
        }
    }

    void clear() {
        count = 0;
        length = 0;
    }
}
