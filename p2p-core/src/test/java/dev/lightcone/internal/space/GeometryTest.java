package dev.lightcone.internal.space;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Sphere;
import java.math.BigInteger;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class GeometryTest {
    private static final long SPAN = (1L << 32) - 1;

    @Property(tries = 4000)
    void aDistanceIsExactToTheLastUnit(
            @ForAll @LongRange(min = -SPAN, max = SPAN) long dx,
            @ForAll @LongRange(min = -SPAN, max = SPAN) long dy,
            @ForAll @LongRange(min = -SPAN, max = SPAN) long dz,
            @ForAll @IntRange(max = 14) int scale) {
        BigInteger square = LongStream.of(dx, dy, dz)
                .mapToObj(d -> BigInteger.valueOf(d).pow(2))
                .reduce(BigInteger.ZERO, BigInteger::add);
        BigInteger root = square.sqrt();
        long distance = root.longValueExact() + (root.pow(2).equals(square) ? 0 : 1);

        assertThat(Geometry.isWithin(dx, dy, dz, distance)).isTrue();
        assertThat(Geometry.isWithin(dx, dy, dz, distance << scale)).isTrue();
        assertThat(Geometry.isWithin(dx, dy, dz, distance - 1)).isFalse();
    }

    @Test
    void theLargestSpheresAtOppositeCornersTouchOnlyOnceTheyHaveGrown() {
        int max = Integer.MAX_VALUE;
        Space space = new Space(new Speed[] {Speed.steady(max), Speed.steady(max)}, 2, 7200, () -> 0);
        space.place(0, new Sphere().set(max, max, max, max), 0, 0, 0);
        space.place(1, new Sphere().set(~max, ~max, ~max, max), 0, 1, 0);
        Reach reach = new Reach(space, 2, 7200);

        assertThat(reach.seats(0, 0, 0)).isZero();
        assertThat(reach.seats(0, 1, 0)).isEqualTo(0b10);
        assertThat(reach.seats(0, 7199, 0)).isEqualTo(0b10);
    }

    @Test
    void speedBoundsMovementPlusGrowth() {
        Space space = new Space(new Speed[] {Speed.steady(7)}, 1, 10, () -> 0);
        space.place(0, new Sphere().set(0, 0, 0, 10), 0, 0, 0);

        assertThat(space.step(0, new Sphere().set(3, 4, 0, 13), 0)).isFalse();
        assertThat(space.step(0, new Sphere().set(3, 4, 0, 12), 0)).isTrue();
        assertThat(space.step(0, new Sphere().set(3, 4, 19, 0), 0)).isTrue();
    }

    @Test
    void aConeGrowsAtTheBurstSpeedOnlyWhileTheFuelWouldLast() {
        Speed rocket = new Speed(2, 10, 24);

        assertThat(LongStream.range(0, 6).map(ticks -> rocket.growth(24, ticks)))
                .containsExactly(0L, 10L, 20L, 30L, 32L, 34L);
        assertThat(rocket.growth(0, 5)).isEqualTo(10);
        assertThat(rocket.fuelAfter(24, 10)).isEqualTo(16);
        assertThat(rocket.fuelAfter(16, 0)).isEqualTo(18);
        assertThat(rocket.fuelAfter(23, 0)).isEqualTo(24);
    }
}
