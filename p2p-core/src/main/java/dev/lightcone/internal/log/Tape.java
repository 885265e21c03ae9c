package dev.lightcone.internal.log;

import org.agrona.BitUtil;
import org.agrona.DirectBuffer;

/** A window on an endless run of bytes: written at the end, forgotten from the start, contiguous in memory. */
final class Tape {
    private byte[] bytes = new byte[256];
    private long base;
    private long start;
    private long end;

    long start() {
        return start;
    }

    long end() {
        return end;
    }

    int length() {
        return (int) (end - start);
    }

    /** Returns the array, which is valid until the next {@link #stage} or {@link #append}. */
    byte[] array() {
        return bytes;
    }

    int index(long position) {
        return (int) (position - base);
    }

    /** Copies bytes to just past the end, and returns their index. They count once {@link #advance} says so. */
    int stage(DirectBuffer source, int offset, int length) {
        int index = reserve(length);
        source.getBytes(offset, bytes, index, length);
        return index;
    }

    void advance(int length) {
        end += length;
    }

    void append(byte[] source, int offset, int length) {
        int index = reserve(length);
        System.arraycopy(source, offset, bytes, index, length);
        end += length;
    }

    /** Appends a copy of the last bytes. */
    void repeat(int length) {
        int index = reserve(length);
        System.arraycopy(bytes, index - length, bytes, index, length);
        end += length;
    }

    void discardBefore(long position) {
        start = Math.max(start, Math.min(position, end));
    }

    void truncate(long position) {
        if (position < start) {
            restartAt(position);
        }
        end = position;
    }

    void restartAt(long position) {
        base = position;
        start = position;
        end = position;
    }

    private int reserve(int length) {
        if (index(end) + length > bytes.length) {
            // Moving only when half is free again keeps the cost per byte constant.
            int kept = length();
            boolean fits = kept + length <= bytes.length / 2;
            byte[] target = fits ? bytes : new byte[BitUtil.findNextPositivePowerOfTwo(2 * (kept + length))];
            System.arraycopy(bytes, index(start), target, 0, kept);
            bytes = target;
            base = start;
        }
        return index(end);
    }
}
