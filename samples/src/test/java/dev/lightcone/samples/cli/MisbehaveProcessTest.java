package dev.lightcone.samples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.samples.cli.Run.Summary;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MisbehaveProcessTest extends ProcessScenario {
    @ParameterizedTest
    @ValueSource(strings = {"look-ahead", "withhold"})
    void aPeerThatHoldsBackBecomesAbsentAndTheOtherFinishes(String how) {
        Summary honest = lab.start("demo --bot together --ticks 200 --reveal-timeout 500 --misbehave " + how)
                .finish();

        assertThat(honest.seatsWith("absent")).containsOnly(1);
        assertThat(honest.ticks()).isEqualTo(200);
    }

    @Test
    void aFalseRevealIsNamedAndEvicted() {
        Summary honest = lab.start("demo --bot together --ticks 200 --misbehave false-reveal" + PATIENT)
                .finish();

        assertThat(honest.seatsWith("cheat")).containsOnly(1);
        assertThat(honest.seatsWith("evicted")).containsExactly(1);
    }

    @Test
    void twoStoriesEvictTheirTellerAndTheOthersAgree() {
        Run host = host("--players 3 --bot together --ticks 330 --reveal-timeout 3000");
        Run guest = join("--bot together").awaitLine("players in the lobby: 2");
        Run cheater = join("--bot together --misbehave equivocate");

        List<Summary> honest = List.of(host.finish(), guest.finish());

        assertThat(cheater.failure()).isNotEmpty();
        assertThat(honest).allSatisfy(report -> {
            assertThat(report.finalHash()).isEqualTo(honest.get(0).finalHash());
            assertThat(report.seatsWith("evicted"))
                    .containsExactly(cheater.report().seat());
        });
    }

    @Test
    void aDesyncOfTwoPeersStopsTheMatch() {
        Run demo = lab.start("demo --bot together --ticks 600 --misbehave desync" + PATIENT);

        assertThat(demo.failure()).contains("sync");
        assertThat(demo.report().outcome()).isEqualTo("out of sync");
        assertThat(demo.report().seatsWith("desync")).isNotEmpty();
    }
}
