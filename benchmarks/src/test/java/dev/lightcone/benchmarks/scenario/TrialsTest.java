package dev.lightcone.benchmarks.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.benchmarks.scenario.Trials.Lockstep;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the scenarios to their targets, on shorter matches than the scenario run plays. */
class TrialsTest {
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
}
