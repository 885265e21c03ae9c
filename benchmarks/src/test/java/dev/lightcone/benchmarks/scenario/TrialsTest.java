package dev.lightcone.benchmarks.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.benchmarks.scenario.Trials.Lockstep;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the scenarios to their targets, on shorter matches than the scenario run plays. */
class TrialsTest {
    private static final Rules PREDICTED =
            Trial.rules(2, Duration.ofSeconds(30)).withPrediction(24);

    @ParameterizedTest
    @CsvSource({"5, 0.135", "10, 0.65"})
    void openModeStallsLessThanGekkoNet(int lossPercent, double gekkoNetPercent) {
        Figures figures = Trials.openDuel(lossPercent, Duration.ofMinutes(5)).playSeeds(6);

        assertThat(figures.stalledPercent()).isLessThan(gekkoNetPercent);
    }

    @Test
    void sealedSeatsRideOutTenPercentLossWithinElevenTicks() {
        Figures figures = Trials.sealedDuel(100, 10, Duration.ofMinutes(5)).playSeeds(2);

        assertThat(figures.stalledPercent()).isLessThanOrEqualTo(0.1);
        assertThat(figures.meanDelay()).isBetween(6.0, 11.0);
    }

    @Test
    void aFarThirdSeatAddsNothingToTheDelayOfANearPair() {
        Duration length = Duration.ofSeconds(10);
        List<Figures> asynchronous =
                Trials.farThird(Lockstep.ASYNCHRONOUS, length).play(1);
        List<Figures> plain = Trials.farThird(Lockstep.PLAIN, length).play(1);

        assertThat(asynchronous.subList(0, 2))
                .allSatisfy(seat -> assertThat(seat.highestDelay()).isBetween(1, 5));
        assertThat(plain).allSatisfy(seat -> assertThat(seat.meanDelay()).isGreaterThan(18));
    }

    @Test
    void aCrowdMostlyRunsFreeAtAnEighthOfPlainLockstepsDelay() {
        Figures asynchronous =
                Trials.crowd(Lockstep.ASYNCHRONOUS, 32, Duration.ofSeconds(30)).playSeeds(1);
        Figures plain = Trials.crowd(Lockstep.PLAIN, 32, Duration.ofSeconds(2)).playSeeds(1);

        assertThat(asynchronous.undelayedPercent()).isGreaterThanOrEqualTo(75);
        assertThat(asynchronous.meanDelay()).isPositive().isLessThanOrEqualTo(plain.meanDelay() / 8);
    }

    @ParameterizedTest
    @ValueSource(ints = {30, 100, 200})
    void aPredictedPressShowsInTheNextFrame(int roundTripMs) {
        Feel feel = Trials.fight(PREDICTED, roundTripMs, 10, 2).feelSeeds(4);

        assertThat(feel.oneFramePercent()).isGreaterThanOrEqualTo(95);
        assertThat(feel.frozenPercent()).isLessThanOrEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5, 10})
    void predictionNeverStallsAndCorrectsLittle(int lossPercent) {
        Feel open = Trials.fight(PREDICTED.withProtection(Protection.OPEN), 100, 0, lossPercent)
                .feelSeeds(4);
        Feel sealed = Trials.fight(PREDICTED, 100, 0, lossPercent).feelSeeds(4);

        assertThat(open.stalledPercent() + sealed.stalledPercent()).isZero();
        assertThat(open.correctionTicks()).isBetween(3.0, 4.5);
        assertThat(sealed.correctionTicks()).isBetween(6.0, 8.0);
        assertThat(open.steps()).isBetween(2.0, 2.7);
        assertThat(open.copies()).isBetween(0.1, 0.15);
    }

    @Test
    void fourSignedSeatsOnBadLinesSeeTheirPressesWithinTwoFrames() {
        assertThat(Trials.fight(PREDICTED.withSeats(4), 160, 30, 12)
                        .feelSeeds(2)
                        .twoFramesPercent())
                .isGreaterThanOrEqualTo(95);
    }
}
