package dev.lightcone.samples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.LightconeException;
import dev.lightcone.SavedMatch;
import dev.lightcone.net.Identity;
import dev.lightcone.replay.Replay;
import dev.lightcone.samples.arena.ArenaSample;
import dev.lightcone.samples.cli.Run.Summary;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(OS.WINDOWS)
class RefereeProcessTest extends ProcessScenario {
    private static final String WRONG_KEY = "0".repeat(32);

    @Test
    void playersAndASpectatorEndAlikeAndSoDoesTheSignedReplay() throws IOException {
        Run referee = referee();
        String key = referee.linesAfter(Commentary.REFEREE_KEY).get(0);
        Run host = refereedHost("--bot --ticks 90 --spectators 1 --identity host.key --referee-key " + key);
        Run spectator = lab.start("watch 127.0.0.1:" + port + " --room friday --record seen.lcr --patience 60000");
        Run misled = join("--room friday --referee-key " + WRONG_KEY);
        assertThat(misled.failure()).contains("key");
        spectator.awaitLine(Commentary.REFEREE_KEY + key).awaitLine("players in the lobby");
        Run guest = join("--room friday --bot");

        String hash = host.finish().finalHash();
        assertThat(List.of(guest.finish(), spectator.finish())).allSatisfy(report -> {
            assertThat(report.finalHash()).isEqualTo(hash);
            assertThat(report.referee()).isEqualTo(key);
            assertThat(report.spectator()).isEqualTo(report.seat() == -1);
        });
        referee.interrupt().awaitExit(0);

        assertThat(Identity.loadOrCreate(folder.resolve("referee.key")).fingerprint())
                .isEqualTo(key);
        String owner = Identity.loadOrCreate(folder.resolve("host.key")).fingerprint();
        assertThat(replay(0, signedReplay(), "--referee-key", key))
                .contains(hash, "signed by referee " + key + ", to the end", "seat 0 was played by " + owner);
        assertThat(replay(1, signedReplay(), "--referee-key", WRONG_KEY)).contains("not by " + WRONG_KEY);
        assertThat(replay(0, folder.resolve("seen.lcr"))).contains(hash, "not signed");
        assertThat(replay(1, folder.resolve("seen.lcr"), "--referee-key", key)).contains("isn't signed");
    }

    @Test
    void aKilledRefereeLeavesAnOutcomeAndFilesThatOpen() throws IOException {
        Run referee = referee();
        String key = referee.linesAfter(Commentary.REFEREE_KEY).get(0);
        Run host = refereedHost("--bot together --ticks 100000");
        Run guest = join("--room friday --bot together --record guest.lcr --save guest.lcs");
        guest.awaitLine("in lockstep");
        Run.await(this::isAReplaySigned);

        referee.kill();

        assertThat(host.failure()).contains("the referee at");
        assertThat(guest.failure()).contains("the referee at");
        Summary report = guest.report();
        assertThat(report.outcome()).isEqualTo("unreachable");
        assertThat(SavedMatch.read(folder.resolve("guest.lcs")).ticks()).isBetween(0L, report.ticks());
        assertThat(replay(0, folder.resolve("guest.lcr"))).contains(" to " + report.ticks());
        assertThat(replay(0, signedReplay())).contains("cut short", "signed by referee " + key + ", only up to tick");
        assertThat(replay(1, signedReplay(), "--referee-key", key)).contains("signed only up to tick");
    }

    private Run referee() {
        return lab.start("referee --bind 127.0.0.1 --port " + port).awaitLine("refereeing on UDP port " + port);
    }

    private Run refereedHost(String options) {
        return lab.start("host --referee 127.0.0.1:" + port + " --room friday " + options + PATIENT);
    }

    private Path signedReplay() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("replays"))) {
            List<Path> all = files.toList();
            assertThat(all).hasSize(1);
            return all.get(0);
        }
    }

    private boolean isAReplaySigned() {
        try (Stream<Path> files = Files.list(folder.resolve("replays"));
                Replay<?> replay = Replay.open(
                        files.findAny().orElse(folder),
                        new ArenaSample().rules().gameId(),
                        Samples::create)) {
            return replay.signature().isPresent();
        } catch (IOException | LightconeException notWrittenYet) {
            return false;
        }
    }

    /** Runs in this process, which saves a start each time. */
    private static String replay(int status, Path file, String... options) {
        List<String> arguments = new ArrayList<>(List.of("replay", "--headless", file.toString()));
        arguments.addAll(List.of(options));
        StringWriter output = new StringWriter();
        PrintWriter both = new PrintWriter(output, true);
        assertThat(Main.commandLine().setOut(both).setErr(both).execute(arguments.toArray(String[]::new)))
                .as("the exit status after%n%s", output)
                .isEqualTo(status);
        return output.toString();
    }
}
