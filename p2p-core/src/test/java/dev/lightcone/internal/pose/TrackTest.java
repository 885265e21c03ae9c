package dev.lightcone.internal.pose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lightcone.internal.time.Timings;
import org.junit.jupiter.api.Test;

class TrackTest {
    private final Track track = new Track(1, 8, 50);

    @Test
    void aMomentBetweenTwoTicksIsInterpolatedAndOneThatIsForgottenGetsTheOldestPose() {
        record(0, 0, 10, 20, 30, 40, 50, 60, 70, 80, 90);

        assertThat(draw(7.25, 9, 0)).isEqualTo(72.5);
        assertThat(draw(0.5, 9, 0)).isEqualTo(20);
    }

    @Test
    void aLargeChangeAndAnArrivalAreNotInterpolated() {
        record(0, 0, 500);
        track.record(2, new long[] {510}, true);
        record(3, 520);

        assertThat(draw(0.9, 3, 0)).isZero();
        assertThat(draw(1.5, 3, 0)).isEqualTo(505);
        assertThat(draw(2.5, 3, 0)).isEqualTo(510);
    }

    @Test
    void aCorrectionFadesIn() {
        record(0, 0, 10, 20, 30);
        draw(3, 3, 0);
        record(1, -10, -20, -30);

        assertThat(draw(3, 3, 0)).isEqualTo(30);
        assertThat(draw(3, 3, Timings.SMOOTHING_NS)).isCloseTo(-30 + 60 / Math.E, within(1e-9));
        assertThat(draw(3, 3, 20 * Timings.SMOOTHING_NS)).isCloseTo(-30, within(1e-3));
    }

    @Test
    void aCorrectionThatAddsOrTakesBackAJumpIsShownAtOnce() {
        record(0, 0, 10, 20, 30);
        draw(3, 3, 0);

        record(2, 900, 910);
        assertThat(draw(3, 3, 0)).isEqualTo(910);

        record(2, 20, 30);
        assertThat(draw(3, 3, 0)).isEqualTo(30);
    }

    @Test
    void aNewbornIsNeverDrawnWhereItsNumberWasBefore() {
        record(0, 0, 10, 20);
        draw(2, 2, 0);

        track.forgetBefore(3);
        record(3, 900, 910);

        assertThat(draw(2.5, 4, 0)).isEqualTo(900);
    }

    private void record(long firstTick, long... places) {
        for (int i = 0; i < places.length; i++) {
            track.record(firstTick + i, new long[] {places[i]}, false);
        }
    }

    private double draw(double moment, long frontier, long nowNs) {
        double[] out = new double[1];
        track.draw(moment, frontier, nowNs, out);
        return out[0];
    }
}
