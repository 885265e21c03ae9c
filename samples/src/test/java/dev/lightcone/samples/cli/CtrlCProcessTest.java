package dev.lightcone.samples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.samples.cli.Run.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(OS.WINDOWS)
class CtrlCProcessTest extends ProcessScenario {
    /** Longer than a test waits. It ends a peer that outlives an aborted build, which its own group lets it do. */
    private static final String LONG = " --ticks 10000";

    @Test
    void aGuestSaysGoodbyeAndCompletesItsFiles() throws Exception {
        Run host = host("--bot together" + LONG + PATIENT);
        Run guest = lab.startInForeground("join 127.0.0.1:" + port + " --bot together --record left.lcr");

        assertLeavesCleanly(guest, 1, host);
    }

    @Test
    void aHostSaysGoodbyeAndCompletesItsFiles() throws Exception {
        Run host = lab.startInForeground("host --port " + port + " --bot together --record left.lcr" + LONG + PATIENT);
        Run guest = join("--bot together");

        assertLeavesCleanly(host, 0, guest);
    }

    @Test
    void bothProcessesOfTheDemoLeave() throws Exception {
        Run demo = lab.startInForeground("demo --headless --bot together" + LONG + PATIENT)
                .awaitLine("in lockstep with seat 0");
        List<ProcessHandle> guests = demo.handle().children().toList();

        assertThat(demo.pressCtrlC().awaitExit(0).report().outcome()).isEqualTo("left");

        assertThat(demo.errors()).isEmpty();
        assertThat(guests).singleElement().matches(guest -> !guest.isAlive());
    }

    private void assertLeavesCleanly(Run leaver, int seat, Run other) throws Exception {
        leaver.awaitLine("in lockstep");
        other.awaitLine("in lockstep");

        Summary report = leaver.pressCtrlC().awaitExit(0).report();

        assertThat(leaver.errors()).isEmpty();
        assertThat(report.outcome()).isEqualTo("left");
        assertThat(report.seat()).isEqualTo(seat);
        assertThat(report.ticks()).isPositive();
        // A peer that had only fallen silent would be absent for another reason.
        other.awaitLine("seat " + seat + " is absent: left").interrupt().awaitExit(0);
        // A replay without its end is reported as cut short.
        assertThat(lab.start("replay left.lcr --headless").finish().ticks()).isEqualTo(report.ticks());
        assertThat(filesLeft()).containsExactly("left.lcr");
    }

    private List<String> filesLeft() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> !name.startsWith("run"))
                    .toList();
        }
    }
}
