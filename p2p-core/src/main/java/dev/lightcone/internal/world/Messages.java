package dev.lightcone.internal.world;

import dev.lightcone.internal.Check;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.agrona.ExpandableArrayBuffer;

/** One tick's announcements, or its broadcasts. The memory is kept for a later tick. */
final class Messages {
    static final int MESSAGE_BYTES = 1024;

    /** Each message follows its length. */
    private final ExpandableArrayBuffer bytes = new ExpandableArrayBuffer(64);

    /** The sender above the offset, so that sorting orders by sender and then by call. */
    private long[] entries = new long[4];

    private int count;
    private int length;

    void add(int sender, ByteBuffer message) {
        int size = Check.size("a message", message, MESSAGE_BYTES);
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

    ByteBuffer lend(int index, Loan loan) {
        int offset = (int) entries[Objects.checkIndex(index, count)];
        return loan.of(bytes, offset + Short.BYTES, bytes.getShort(offset));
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
