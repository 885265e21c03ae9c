package dev.lightcone.math;

/** Taylor series in integers, worked with 60 fraction bits and rounded to 32 at the end. */
final class Trigonometry {
    private static final int FRACTION_BITS = 60;
    private static final int SPARE_BITS = FRACTION_BITS - 32;
    private static final long ONE = 1L << FRACTION_BITS;
    private static final long PI = 0x3243F6A8885A308DL;
    private static final long TAN_OF_PI_OVER_8 = 0x06A09E667F3BCC90L;

    /** A phase spans a whole turn with its 64 bits, so it wraps by itself. */
    private static final long PHASE_PER_RADIAN = 0x28BE60DB9391054AL;

    private static final long QUARTER_TURN = 1L << 62;
    private static final long HALF_TURN = Long.MIN_VALUE;

    private static final long[] SINE_TERMS = new long[9];
    private static final long[] ARCTANGENT_TERMS = new long[13];

    static {
        SINE_TERMS[0] = ONE;
        for (int i = 1; i < SINE_TERMS.length; i++) {
            SINE_TERMS[i] = SINE_TERMS[i - 1] / (2L * i * (2 * i + 1));
        }
        for (int i = 0; i < ARCTANGENT_TERMS.length; i++) {
            ARCTANGENT_TERMS[i] = ONE / (2 * i + 1);
        }
    }

    private Trigonometry() {}

    static long sin(long radians) {
        long sine = sineOfPhase(phase(magnitude(radians)));
        return radians < 0 ? -sine : sine;
    }

    static long cos(long radians) {
        return sineOfPhase(phase(magnitude(radians)) + QUARTER_TURN);
    }

    static long atan2(long y, long x) {
        long across = magnitude(x);
        long up = magnitude(y);
        if (up == 0) {
            return x < 0 ? Fixed.PI : 0;
        }
        long angle = up <= across ? arctangent(up, across) : PI / 2 - arctangent(across, up);
        long rounded = round(x < 0 ? PI - angle : angle);
        return y < 0 ? -rounded : rounded;
    }

    private static long phase(long radians) {
        return Math.multiplyHigh(radians, PHASE_PER_RADIAN) << 32 | (radians * PHASE_PER_RADIAN) >>> 32;
    }

    private static long sineOfPhase(long phase) {
        long folded = phase > QUARTER_TURN || phase < -QUARTER_TURN ? HALF_TURN - phase : phase;
        return round(series(SINE_TERMS, Math.multiplyHigh(folded, 2 * PI)));
    }

    /** The series converges slowly near 1, so the upper half of the octant is measured back from its diagonal. */
    private static long arctangent(long smaller, long larger) {
        long tangent = ratio(smaller, larger);
        if (tangent <= TAN_OF_PI_OVER_8) {
            return series(ARCTANGENT_TERMS, tangent);
        }
        return PI / 4 - series(ARCTANGENT_TERMS, ratio(ONE - tangent, ONE + tangent));
    }

    /** Forty bits are enough, and cost fewer divisions than sixty. */
    private static long ratio(long smaller, long larger) {
        return Wide.shiftedQuotient(smaller, 40, larger) << (FRACTION_BITS - 40);
    }

    /** Returns {@code terms[0] x - terms[1] x^3 + terms[2] x^5} and so on. */
    private static long series(long[] terms, long x) {
        long square = multiply(x, x);
        long sum = 0;
        for (int i = terms.length - 1; i >= 0; i--) {
            sum = terms[i] - multiply(sum, square);
        }
        return multiply(sum, x);
    }

    private static long multiply(long a, long b) {
        return Math.multiplyHigh(a, b) << (Long.SIZE - FRACTION_BITS);
    }

    private static long round(long value) {
        return (value + (1L << (SPARE_BITS - 1))) >> SPARE_BITS;
    }

    private static long magnitude(long value) {
        return Math.abs(Math.max(value, -Long.MAX_VALUE));
    }
}
