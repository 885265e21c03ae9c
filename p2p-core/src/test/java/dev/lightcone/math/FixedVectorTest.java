package dev.lightcone.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class FixedVectorTest {
    @Test
    void wholeNumbersStayExact() {
        assertThat(vector(1, 2, 3)
                        .add(vector(4, 5, 6))
                        .subtract(vector(1, 1, 1))
                        .scale(Fixed.of(1, 2)))
                .hasToString("(2.0, 3.0, 4.0)");
        assertThat(vector(1, 2, 3).dot(vector(4, -5, 6))).isEqualTo(Fixed.of(12));
        assertThat(vector(1, 1, 1).distance(vector(3, 4, 7))).isEqualTo(Fixed.of(7));
    }

    @Test
    void normalizingKeepsTheDirectionAndLeavesZeroAlone() {
        FixedVector unit = vector(300_000_000, -400_000_000, 0).normalize();

        assertThat(unit.x()).isEqualTo(Fixed.of(3, 5));
        assertThat(unit.y()).isEqualTo(Fixed.of(-4, 5));
        assertThat(new FixedVector().normalize().length()).isZero();
    }

    @Test
    void aQuarterTurnTakesXToY() {
        FixedVector turned = vector(2, 1, 5).rotate(Fixed.PI / 2);

        assertThat(turned.x()).isCloseTo(Fixed.of(-1), within(8L));
        assertThat(turned.y()).isCloseTo(Fixed.of(2), within(8L));
        assertThat(turned.z()).isEqualTo(Fixed.of(5));
    }

    @Test
    void sumsSaturateInsteadOfWrapping() {
        int max = Integer.MAX_VALUE;

        assertThat(vector(max, 0, 0).add(vector(max, 0, 0)).x()).isEqualTo(Long.MAX_VALUE);
        assertThat(vector(-max, 0, 0).subtract(vector(max, 0, 0)).x()).isEqualTo(-Long.MAX_VALUE);
        assertThat(vector(max, max, 0).dot(vector(max, max, 0))).isEqualTo(Long.MAX_VALUE);
    }

    private static FixedVector vector(int x, int y, int z) {
        return new FixedVector().set(Fixed.of(x), Fixed.of(y), Fixed.of(z));
    }
}
