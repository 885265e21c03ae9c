package dev.lightcone.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.math.BigInteger;
import java.util.function.LongBinaryOperator;
import org.junit.jupiter.api.Test;

class FixedTest {
    private static final double STATED_ERROR = 0x1p-30;
    private static final BigInteger MAX = BigInteger.valueOf(Long.MAX_VALUE);
    private static final long[] EDGES = {
        0, 1, -1, Fixed.ONE, -Fixed.ONE, Fixed.PI, Fixed.PI / 2, 1L << 62, Long.MAX_VALUE, Long.MIN_VALUE
    };

    @Test
    void productsAndQuotientsAreExactUpToRoundingTowardZeroAndSaturate() {
        forPairs((a, b) -> {
            assertThat(Fixed.multiply(a, b))
                    .isEqualTo(clamp(big(a).multiply(big(b)).divide(big(Fixed.ONE))));
            if (b != 0) {
                assertThat(Fixed.divide(a, b))
                        .isEqualTo(clamp(big(a).shiftLeft(32).divide(big(b))));
            }
        });
    }

    @Test
    void rootsAndLengthsAreRoundedDownExactly() {
        forPairs((a, b) -> {
            long positive = a & Long.MAX_VALUE;
            BigInteger squares = big(a).pow(2).add(big(b).pow(2));
            assertThat(Fixed.sqrt(positive))
                    .isEqualTo(clamp(big(positive).shiftLeft(32).sqrt()));
            assertThat(Fixed.hypot(a, b)).isEqualTo(clamp(squares.sqrt()));
            assertThat(new FixedVector().set(a, b, a).length())
                    .isEqualTo(clamp(squares.add(big(a).pow(2)).sqrt()));
        });
    }

    @Test
    void trigonometryKeepsItsStatedErrorOverTheWholeRange() {
        forPairs((a, b) -> {
            // A double holds the whole and the fractional part exactly, but not their sum.
            double whole = Fixed.floor(a);
            double fraction = Fixed.toDouble(a & (Fixed.ONE - 1));
            double sin = Math.sin(whole) * Math.cos(fraction) + Math.cos(whole) * Math.sin(fraction);
            double cos = Math.cos(whole) * Math.cos(fraction) - Math.sin(whole) * Math.sin(fraction);
            assertThat(Fixed.toDouble(Fixed.sin(a))).isCloseTo(sin, within(STATED_ERROR));
            assertThat(Fixed.toDouble(Fixed.cos(a))).isCloseTo(cos, within(STATED_ERROR));
            assertThat(Fixed.toDouble(Fixed.atan2(a, b)))
                    .isCloseTo(Math.atan2((double) a, (double) b), within(STATED_ERROR));
        });
    }

    @Test
    void theAxesAreExact() {
        assertThat(Fixed.PI).isEqualTo(Math.round(Math.PI * Fixed.ONE));
        assertThat(Fixed.sin(0)).isZero();
        assertThat(Fixed.cos(0)).isEqualTo(Fixed.ONE);
        assertThat(Fixed.sin(Fixed.PI / 2)).isEqualTo(Fixed.ONE);
        assertThat(Fixed.atan2(0, -5)).isEqualTo(Fixed.PI);
        assertThat(Fixed.atan2(0, 0)).isZero();
    }

    @Test
    void conversionsRoundAsTheySay() {
        assertThat(Fixed.toDouble(Fixed.of(-3, 4))).isEqualTo(-0.75);
        assertThat(Fixed.floor(Fixed.of(-3, 4))).isEqualTo(-1);
        assertThat(Fixed.round(Fixed.of(-1, 2))).isZero();
        assertThat(Fixed.round(Fixed.of(5, 2))).isEqualTo(3);
        assertThat(Fixed.round(Long.MAX_VALUE)).isEqualTo(Integer.MAX_VALUE);
        assertThat(Fixed.floor(Fixed.of(Integer.MIN_VALUE))).isEqualTo(Integer.MIN_VALUE);
    }

    @Test
    void whatHasNoAnswerThrows() {
        assertThatThrownBy(() -> Fixed.divide(1, 0)).isInstanceOf(ArithmeticException.class);
        assertThatThrownBy(() -> Fixed.sqrt(-1)).isInstanceOf(ArithmeticException.class);
    }

    /** Replays depend on every last bit, so these may never change. */
    @Test
    void resultsAreTheSameInEveryReleaseAndOnEveryJvm() {
        assertThat(Fixed.sin(Fixed.ONE)).isEqualTo(3_614_090_360L);
        assertThat(Fixed.sqrt(Fixed.of(2))).isEqualTo(6_074_000_999L);
        assertThat(new long[] {digest((a, b) -> Fixed.sin(a)), digest((a, b) -> Fixed.cos(a)), digest(Fixed::atan2)})
                .containsExactly(-3161437312087933611L, -1311919537446447476L, 2153856518751446947L);
    }

    private static long digest(LongBinaryOperator function) {
        long[] digest = {0};
        forPairs((a, b) -> digest[0] = digest[0] * 31 + function.applyAsLong(a, b));
        return digest[0];
    }

    private interface PairCheck {
        void check(long a, long b);
    }

    private static void forPairs(PairCheck check) {
        for (long a : EDGES) {
            for (long b : EDGES) {
                check.check(a, b);
            }
        }
        RandomStream random = new RandomStream(1);
        for (int i = 0; i < 20_000; i++) {
            int shift = random.nextInt(64);
            check.check(random.nextLong() >> shift, random.nextLong() >> (i % 2 == 0 ? shift : random.nextInt(64)));
        }
    }

    private static BigInteger big(long value) {
        return BigInteger.valueOf(value);
    }

    private static long clamp(BigInteger value) {
        return value.min(MAX).max(MAX.negate()).longValueExact();
    }
}
