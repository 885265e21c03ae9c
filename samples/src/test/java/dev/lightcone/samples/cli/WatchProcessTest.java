package dev.lightcone.samples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class WatchProcessTest extends ProcessScenario {
    @Test
    void oneSpectatorWatchesThroughAnotherAndBothEndAsThePlayers() {
        int spectatorsPort = Lab.freePort();
        Run host = host("--bot --ticks 120 --spectators 2" + PATIENT);
        Run first = lab.start("watch 127.0.0.1:" + port + " --patience 60000 --seat 1 --port " + spectatorsPort);
        Run second = lab.start("watch 127.0.0.1:" + spectatorsPort + " --patience 60000");
        first.awaitLine("players in the lobby");
        second.awaitLine("players in the lobby");
        Run guest = join("--bot");

        String hash = host.finish().finalHash();
        assertThat(guest.finish().spectator()).isFalse();
        assertThat(List.of(first, second)).allSatisfy(spectator -> {
            assertThat(spectator.finish().finalHash()).isEqualTo(hash);
            assertThat(spectator.report().spectator()).isTrue();
            assertThat(spectator.output()).contains("match started as a spectator");
        });
    }
}
