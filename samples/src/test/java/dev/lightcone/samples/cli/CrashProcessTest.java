package dev.lightcone.samples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.samples.cli.Run.Summary;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CrashProcessTest extends ProcessScenario {
    @Test
    void threePeersFinishAlikeWithoutRestoringWhenTheirHostIsKilled() {
        Run host = host("--players 4 --bot together --ticks 240 --reveal-timeout 2000");
        List<Run> guests =
                Stream.generate(() -> join("--bot together")).limit(3).toList();
        guests.forEach(guest -> guest.awaitLine("in lockstep"));

        host.kill();

        List<Summary> reports = guests.stream().map(Run::finish).toList();
        assertThat(reports).allSatisfy(report -> {
            assertThat(report.finalHash()).isEqualTo(reports.get(0).finalHash());
            assertThat(report.ticks()).isEqualTo(240);
            assertThat(report.restores()).isZero();
            assertThat(report.seatsWith("absent")).containsExactly(0);
        });
    }

    @Test
    void aKilledPeerGetsItsSeatBackWithItsIdentityFile() {
        Run host = host("--bot together");
        Run first = join("--bot together --identity guest.key").awaitLine("in lockstep");
        first.kill();

        Run second = join("--bot together --identity guest.key");

        host.awaitLine("seat 1 is present");
        second.awaitLine("match started as seat 1").awaitLine("in lockstep with seat 0");
        assertThat(second.interrupt().awaitExit(0).report().restores()).isPositive();
        assertThat(host.interrupt().awaitExit(0).report().seatsWith("desync")).isEmpty();
    }

    @Test
    void aHostRunsAgainOnThePortOfOneThatWasKilled() {
        host("--bot apart").awaitLine("hosting").kill();

        assertThat(host("--players 1 --bot apart --ticks 30").finish().freeTicks())
                .isEqualTo(30);
    }
}
