package dev.lightcone.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** On Windows a timed park lasts up to 15.6 ms, and so does a sleep of a multiple of 10 ms. */
class IdleTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern COARSE_WAIT =
            Pattern.compile("parkNanos|parkUntil|awaitNanos|(Sleeping|Backoff)IdleStrategy|Thread\\.sleep\\([12]0\\)");

    @Test
    void noLoopOfTheProductOrTheManualWaitsCoarsely() throws IOException {
        List<String> waiters = new ArrayList<>();
        for (String place : List.of(
                "README.md",
                "docs",
                "p2p-core/src/main",
                "p2p-transport/src/main",
                "samples/src/main",
                "samples/libgdx-starter/src/main")) {
            try (Stream<Path> files = Files.walk(ROOT.resolve(place))) {
                for (Path file : files.filter(IdleTest::isText).toList()) {
                    if (COARSE_WAIT.matcher(Files.readString(file)).find()) {
                        waiters.add(file.getFileName().toString());
                    }
                }
            }
        }

        // Each waits for a fifth of a second or more, on a thread of its own.
        assertThat(waiters).containsExactlyInAnyOrder("Archive.java", "BackgroundWriter.java");
    }

    @Test
    void anInterruptIsKeptForTheCaller() {
        Thread.currentThread().interrupt();

        Idle.briefly();

        assertThat(Thread.interrupted()).isTrue();
    }

    private static boolean isText(Path file) {
        return file.toString().endsWith(".java") || file.toString().endsWith(".md");
    }
}
