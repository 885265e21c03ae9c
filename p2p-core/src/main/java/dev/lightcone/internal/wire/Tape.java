package dev.lightcone.internal.wire;

import org.agrona.BitUtil;
import org.agrona.DirectBuffer;

/** A window on an endless run of bytes: written at the end, forgotten from the start, contiguous in memory. */
public final class Tape {
    private byte[] bytes = new byte[256];
    private long base;
    private long start;
    private long end;

    public long start() {
        return start;
    }

    public long end() {
        return end;
    }

    public int length() {
        return (int) (end - start);
    }

    /** Returns the array, which is valid until the next {@link #stage} or {@link #append}. */
    public byte[] array() {
        return bytes;
    }

    /** Returns the position with these low 32 bits that is nearest to the end. */
    public long positionOf(long lowBits) {
        return end + (int) (lowBits - end);
    }

    public int index(long position) {
        return (int) (position - base);
    }

    /** Copies bytes to just past the end, and returns their index. They count once {@link #advance} says so. */
    public int stage(DirectBuffer source, int offset, int length) {
        int index = reserve(length);
        source.getBytes(offset, bytes, index, length);
        return index;
    }

    public void advance(int length) {
        end += length;
    }

    public void append(byte[] source, int offset, int length) {
        int index = reserve(length);
        System.arraycopy(source, offset, bytes, index, length);
        end += length;
    }

    public void append(DirectBuffer source, int offset, int length) {
        stage(source, offset, length);
        end += length;
    }

    /** Appends a copy of the last bytes. */
    public void repeat(int length) {
        int index = reserve(length);
        System.arraycopy(bytes, index - length, bytes, index, length);
        end += length;
    }

    public void discardBefore(long position) {
        start = Math.max(start, Math.min(position, end));
    }

    public void truncate(long position) {
        if (position < start) {
            restartAt(position);
        }
        end = position;
    }

    public void restartAt(long position) {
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
