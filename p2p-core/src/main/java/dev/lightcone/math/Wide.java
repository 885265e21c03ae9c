package dev.lightcone.math;

/** Exact arithmetic whose intermediate values need 128 bits. */
final class Wide {
    private Wide() {}

    /** Returns {@code (dividend << shift) / divisor} for magnitudes up to 2^63, or the largest long. */
    static long shiftedQuotient(long dividend, int shift, long divisor) {
        long quotient = Long.divideUnsigned(dividend, divisor);
        if (Long.numberOfLeadingZeros(quotient) <= shift) {
            return Long.MAX_VALUE;
        }
        long remainder = dividend - quotient * divisor;
        for (int left = shift; left > 0; ) {
            int bits = Math.min(left, Long.numberOfLeadingZeros(remainder));
            long digits = Long.divideUnsigned(remainder << bits, divisor);
            remainder = (remainder << bits) - digits * divisor;
            quotient = quotient << bits | digits;
            left -= bits;
        }
        return quotient;
    }

    /** Returns a vector's length rounded down, or the largest long. */
    static long length(long x, long y, long z) {
        long lowXy = x * x + y * y;
        long low = lowXy + z * z;
        long high = Math.multiplyHigh(x, x) + Math.multiplyHigh(y, y) + Math.multiplyHigh(z, z);
        high += isBelow(lowXy, y * y) + isBelow(low, z * z);
        return high >>> 62 != 0 ? Long.MAX_VALUE : sqrt(high, low);
    }

    /** Returns the root of a number below 2^126, rounded down. Doubles only guess: the last two loops decide. */
    static long sqrt(long high, long low) {
        long root = (long) Math.sqrt((double) high * 0x1p64 + (double) (low >>> 1) * 2);
        if (root > 1L << 52) {
            long excessHigh = high - Math.multiplyHigh(root, root) - isBelow(low, root * root);
            long excess = excessHigh << 32 | (low - root * root) >>> 32;
            root += Math.min(Long.MAX_VALUE - root, excess / (root >>> 31));
        }
        while (isSquareAbove(root, high, low)) {
            root--;
        }
        while (root < Long.MAX_VALUE && !isSquareAbove(root + 1, high, low)) {
            root++;
        }
        return root;
    }

    private static boolean isSquareAbove(long root, long high, long low) {
        long squareHigh = Math.multiplyHigh(root, root);
        return squareHigh != high ? squareHigh > high : isBelow(low, root * root) == 1;
    }

    /** Compares as unsigned, and returns the carry or the borrow. */
    private static int isBelow(long a, long b) {
        return Long.compareUnsigned(a, b) < 0 ? 1 : 0;
    }
}
