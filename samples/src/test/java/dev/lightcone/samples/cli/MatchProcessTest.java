package dev.lightcone.samples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.samples.cli.Run.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class MatchProcessTest extends ProcessScenario {
    @Test
    void theDemoMeetsAndPartsAndItsReplayVerifiesUnlessDamaged() throws IOException {
        Run demo = lab.start("demo --ticks 420 --latency 40 --loss 2 --record whole.lcr" + PATIENT);

        Summary played = demo.finish();
        assertThat(demo.output())
                .containsSubsequence("[seat 0] tick 0: match started", "in lockstep", "running free", "equal hashes")
                .contains("[seat 1] final hash " + played.finalHash());
        assertThat(played.ticks()).isEqualTo(420);
        assertThat(played.freeTicks()).isPositive();
        assertThat(played.lockstepTicks()).isPositive();
        assertThat(played.corrections()).isPositive();
        assertThat(played.meanCorrectionTicks()).isPositive();

        byte[] replay = Files.readAllBytes(folder.resolve("whole.lcr"));
        Files.write(folder.resolve("cut.lcr"), Arrays.copyOf(replay, replay.length * 2 / 3));
        replay[replay.length / 2] ^= 0x10;
        Files.write(folder.resolve("corrupt.lcr"), replay);
        Run whole = lab.start("replay whole.lcr");
        Run cut = lab.start("replay cut.lcr");
        Run corrupt = lab.start("replay corrupt.lcr");

        assertThat(whole.finish().finalHash()).isEqualTo(played.finalHash());
        assertThat(cut.awaitExit(0).output()).contains("cut short");
        assertThat(cut.report().ticks()).isBetween(1L, 419L);
        assertThat(corrupt.failure()).contains("corrupt");
    }

    @Test
    void peersPlayInPlainLockstepThroughARelay() {
        Run relay = lab.start("relay --port " + port).awaitLine("relaying");
        Run host = lab.start("host --relay 127.0.0.1:" + port
                + " --room friday --bot together --ticks 60 --plain-lockstep --latency 40" + PATIENT);
        Run guest = join("--room friday --bot together");

        assertThat(guest.finish().finalHash()).isEqualTo(host.finish().finalHash());
        assertThat(host.report().meanInputDelayTicks()).isPositive();
        assertThat(host.report().corrections()).isZero();
        assertThat(relay.interrupt().awaitExit(0).output()).containsPattern("forwarded [1-9]");
    }

    @Test
    void aGuestTakesTheGameFromTheHost() {
        Run guest = join("--bot meet").awaitLine("joining");
        Run host = host("--game archers --bot meet --ticks 5" + PATIENT);

        assertThat(guest.finish().finalHash()).isEqualTo(host.finish().finalHash());
        assertThat(guest.output()).contains("archers");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void sigtermLeavesPolitelyAndLeavesNoFile() throws IOException {
        Run host = host("--bot together" + PATIENT);
        Run guest = join("--bot together").awaitLine("in lockstep");

        assertThat(guest.interrupt().awaitExit(0).report().outcome()).isEqualTo("left");
        host.awaitLine("seat 1 is absent: left").interrupt().awaitExit(0);

        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).allMatch(file -> file.getFileName().toString().startsWith("run"));
        }
    }

    @Test
    void theDemosSecondProcessDoesNotOutliveAKilledDemo() {
        Run demo = lab.start("demo --ticks 100000").awaitLine("[seat 1] tick 0: match started");
        List<ProcessHandle> children = demo.handle().children().toList();
        try {
            demo.kill();

            // A process that has ended has no command, even while nobody has collected its status.
            Run.await(() -> children.get(0).info().command().isEmpty());
            assertThat(children)
                    .singleElement()
                    .matches(child -> child.info().command().isEmpty());
        } finally {
            children.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
