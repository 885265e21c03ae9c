package dev.lightcone.math;

/**
 * Fixed-point numbers in a {@code long}, with 32 bits on each side of the point: about ±2.1 billion, in steps of
 * 2<sup>-32</sup>. Add, subtract and compare them as longs, and multiply or divide by an int directly.
 *
 * <p>Every result is the same on every JVM and in every release. A result too large for the range becomes
 * {@code ±Long.MAX_VALUE}, so that a player's wild number can't end a match. Nothing here allocates or has state.
 */
public final class Fixed {
    /** The number 1. */
    public static final long ONE = 1L << 32;

    /** The number nearest to π. */
    public static final long PI = 13_493_037_705L;

    private static final int FRACTION_BITS = 32;

    private Fixed() {}

    /** Returns a whole number. */
    public static long of(int whole) {
        return whole * ONE;
    }

    /**
     * Returns a fraction, rounded toward zero: {@code of(3, 4)} is 0.75.
     *
     * @throws ArithmeticException if the denominator is 0
     */
    public static long of(int numerator, int denominator) {
        return divide(numerator, denominator);
    }

    /** Returns the largest whole number that isn't above the value. */
    public static int floor(long value) {
        return (int) (value >> FRACTION_BITS);
    }

    /** Returns the nearest whole number that fits an int. Halves go up. */
    public static int round(long value) {
        return (int) Math.min(Integer.MAX_VALUE, ((value >> (FRACTION_BITS - 1)) + 1) >> 1);
    }

    /** Returns the value for drawing or printing. */
    public static double toDouble(long value) {
        return (double) value / ONE;
    }

    /** Returns the product, rounded toward zero. */
    public static long multiply(long a, long b) {
        long high = Math.multiplyHigh(a, b);
        long low = a * b;
        if (high != (int) high) {
            return high < 0 ? -Long.MAX_VALUE : Long.MAX_VALUE;
        }
        long floor = high << FRACTION_BITS | low >>> FRACTION_BITS;
        return Math.max(-Long.MAX_VALUE, high < 0 && (int) low != 0 ? floor + 1 : floor);
    }

    /**
     * Returns the quotient, rounded toward zero.
     *
     * @throws ArithmeticException if the divisor is 0
     */
    public static long divide(long dividend, long divisor) {
        long magnitude = Wide.shiftedQuotient(Math.abs(dividend), FRACTION_BITS, Math.abs(divisor));
        return (dividend ^ divisor) < 0 ? -magnitude : magnitude;
    }

    /**
     * Returns the square root, rounded down.
     *
     * @throws ArithmeticException if the value is negative
     */
    public static long sqrt(long value) {
        if (value < 0) {
            throw new ArithmeticException("the square root of " + toDouble(value) + " isn't a number");
        }
        return Wide.sqrt(value >>> FRACTION_BITS, value << FRACTION_BITS);
    }

    /** Returns the length of a flat vector, rounded down. The squares can't overflow. */
    public static long hypot(long x, long y) {
        return Wide.length(x, y, 0);
    }

    /** Returns the sine of any angle in radians, within 2<sup>-30</sup>. */
    public static long sin(long radians) {
        return Trigonometry.sin(radians);
    }

    /** Returns the cosine of any angle in radians, within 2<sup>-30</sup>. */
    public static long cos(long radians) {
        return Trigonometry.cos(radians);
    }

    /** Returns the direction of a vector from {@code -PI} to {@code PI}, within 2<sup>-30</sup>; 0 for no vector. */
    public static long atan2(long y, long x) {
        return Trigonometry.atan2(y, x);
    }
}
