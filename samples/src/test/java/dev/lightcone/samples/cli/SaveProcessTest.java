package dev.lightcone.samples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.SavedMatch;
import dev.lightcone.net.Identity;
import dev.lightcone.samples.cli.Run.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(OS.WINDOWS)
class SaveProcessTest extends ProcessScenario {
    @Test
    void aMatchSavedOnSignalsGoesOnUnderItsFormerGuestWithItsOwnRules() throws Exception {
        // Nobody types, so the turn-based match is still under way when the signals come.
        Run ann = host("--game rps --ticks 2 --name Ann --save ann.lcs" + PATIENT);
        Run bob = lab.startInForeground("join 127.0.0.1:" + port + " --name Bob --save bob.lcs");
        ann.awaitLine("match started");
        bob.awaitLine("match started");
        assertThat(bob.pressCtrlC().awaitExit(0).output()).contains("saved the match");
        assertThat(ann.interrupt().awaitExit(0).output()).contains("saved the match");
        assertThat(SavedMatch.read(folder.resolve("ann.lcs")).setup().seed())
                .isEqualTo(SavedMatch.read(folder.resolve("bob.lcs")).setup().seed());

        Run host = host("--bot --resume bob.lcs --save later.lcs")
                .awaitLine("waiting for Ann to come back, with no time limit");
        Run guest = join("--bot --save ann.lcs");

        Summary hosts = host.finish();
        Summary guests = guest.finish();
        assertThat(hosts.finalHash()).isEqualTo(guests.finalHash());
        assertThat(hosts.ticks()).isEqualTo(2);
        assertThat(hosts.seat()).isEqualTo(1);
        assertThat(guests.seat()).isZero();
        assertThat(guest.output()).contains("this player knows the resumed state", "nothing is saved to ann.lcs");
        assertThat(folder.resolve("later.lcs.key")).hasSameBinaryContentAs(folder.resolve("bob.lcs.key"));
        assertWhatCannotBeResumedIsRefused();
    }

    @Test
    void aFileThatASaveCouldNotReplaceIsRefusedBeforeTheMatch() throws IOException {
        Files.createSymbolicLink(folder.resolve("void.lcs"), Path.of("/dev/null"));

        assertThat(host("--headless --save void.lcs").failure()).hasLineCount(1).contains("plain file", "--save");
    }

    private void assertWhatCannotBeResumedIsRefused() throws IOException {
        byte[] whole = Files.readAllBytes(folder.resolve("ann.lcs"));
        Files.write(folder.resolve("cut.lcs"), Arrays.copyOf(whole, whole.length - 1));
        Files.write(folder.resolve("keyless.lcs"), whole);
        Identity.loadOrCreate(folder.resolve("stranger.key"));

        assertThat(host("--resume cut.lcs").failure()).hasLineCount(1).contains("cut.lcs", "damaged");
        assertThat(host("--resume keyless.lcs").failure()).hasLineCount(1).contains("keyless.lcs.key", "--identity");
        assertThat(host("--resume ann.lcs --identity stranger.key").failure())
                .hasLineCount(1)
                .contains("seat");
        assertThat(host("--resume ann.lcs --ticks 3").awaitExit(2).errors()).contains("--ticks", "this one has 2");
    }
}
