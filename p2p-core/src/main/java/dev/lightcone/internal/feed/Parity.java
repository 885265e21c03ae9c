package dev.lightcone.internal.feed;

/**
 * The arithmetic of a sliding random linear code. A parity is the sum of some pieces of a feed, each times a factor, byte
 * by byte in the field of 256 elements. Any so many parities then stand for as many lost pieces, but for a chance of about
 * 1 in 255.
 */
final class Parity {
    static final int PIECE_BYTES = 640;
    static final int MOST_PIECES = 40;

    private static final int POLYNOMIAL = 0x11D;
    private static final byte[] PRODUCTS = new byte[256 * 256];
    private static final byte[] INVERSES = new byte[256];

    static {
        for (int a = 1; a < 256; a++) {
            for (int b = 1; b < 256; b++) {
                int doubled = times(a, b >> 1) << 1;
                int product = (doubled < 256 ? doubled : doubled ^ POLYNOMIAL) ^ (b % 2 * a);
                PRODUCTS[(a << 8) | b] = (byte) product;
                if (product == 1) {
                    INVERSES[a] = (byte) b;
                }
            }
        }
    }

    private Parity() {}

    /** Returns the factor, never 0, of the piece with this index in the parity with this number. */
    static int factor(int number, int piece) {
        return 1 + Integer.remainderUnsigned(mix(mix(number + 1) + piece), 255);
    }

    static int times(int a, int b) {
        return Byte.toUnsignedInt(PRODUCTS[(a << 8) | b]);
    }

    static int over(int a, int b) {
        return times(a, Byte.toUnsignedInt(INVERSES[b]));
    }

    /** Adds a multiple of some bytes to the start of others. In this field, that also takes them out again. */
    static void add(byte[] target, int factor, byte[] source, int offset, int length) {
        int row = factor << 8;
        for (int i = 0; i < length; i++) {
            target[i] ^= PRODUCTS[row | Byte.toUnsignedInt(source[offset + i])];
        }
    }

    /** Part of the wire format, and so not a library's hash, which might change. */
    private static int mix(int value) {
        int spread = value * 0x9E3779B9;
        return ((spread ^ (spread >>> 15)) * 0x85EBCA6B) >>> 8;
    }
}
