package dev.lightcone.internal;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;

/** Signed numbers in as few bytes as they need (zigzag, then seven bits a byte), gathered for one write. */
public final class Varints {
    private static final int LONGEST_BYTES = 10;

    private byte[] bytes = new byte[64];
    private int length;

    public void add(long value) {
        if (bytes.length - length < LONGEST_BYTES) {
            bytes = Arrays.copyOf(bytes, 2 * bytes.length);
        }
        long bits = (value << 1) ^ (value >> 63);
        for (; (bits & ~0x7FL) != 0; bits >>>= 7) {
            bytes[length++] = (byte) (bits | 0x80);
        }
        bytes[length++] = (byte) bits;
    }

    public void flush(DataOutput out) throws IOException {
        int gathered = length;
        length = 0;
        out.write(bytes, 0, gathered);
    }

    public static long read(DataInput in) throws IOException {
        long bits = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = in.readByte();
            bits |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return (bits >>> 1) ^ -(bits & 1);
            }
        }
        throw new IOException("a number is longer than " + LONGEST_BYTES + " bytes");
    }
}
