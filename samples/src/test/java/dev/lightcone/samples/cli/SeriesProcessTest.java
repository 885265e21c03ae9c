package dev.lightcone.samples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SeriesProcessTest extends ProcessScenario {
    @Test
    void aPlainGuestPlaysEveryMatchAndEachHasItsReplay() {
        Run host = host("--bot --ticks 20 --matches 3 --record match.lcr" + PATIENT);
        Run guest = join("--bot");

        String last = host.finish().finalHash();
        assertThat(guest.finish().finalHash()).isEqualTo(last);
        assertThat(host.linesAfter("match started")).hasSize(3);
        assertThat(guest.linesAfter("match started")).hasSize(3);
        List<String> hashes = host.linesAfter(Commentary.FINAL_HASH);
        assertThat(hashes).isEqualTo(guest.linesAfter(Commentary.FINAL_HASH)).endsWith(last);
        assertThat(guest.output()).doesNotContain("no rematch");
        assertThat(folder.toFile().list((parent, name) -> name.endsWith(".lcr")))
                .containsExactlyInAnyOrder("match.1.lcr", "match.2.lcr", "match.lcr");
        assertThat(lab.start("replay match.1.lcr --headless").finish().finalHash())
                .isEqualTo(hashes.get(0));
    }

    @Test
    void theSeriesEndsForAGuestThatIsLeftAlone() {
        // The host doesn't type, so the first match lasts until it leaves.
        Run host = host("--game rps --ticks 1 --matches 2" + PATIENT);
        Run guest = join("--bot").awaitLine("match started");

        host.awaitLine("match started").interrupt().awaitExit(0);

        assertThat(guest.finish().ticks()).isEqualTo(1);
        assertThat(guest.output()).contains("no rematch: no other player is here");
    }
}
