package dev.lightcone.samples.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The JDKs whose tools a test runs as a user would. {@code .ci/run} fails if a test on one of them is skipped. */
enum Jdk {
    RUNNING,
    JAVA_25;

    /** Runs a tool in a folder, demands an exit status of it, and returns what it printed. */
    String run(Path folder, String tool, List<String> arguments, int status) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(home().resolve("bin").resolve(tool).toString());
        command.add((tool.equals("java") ? "" : "-J") + "-XX:TieredStopAtLevel=1");
        command.addAll(arguments);
        Path log = Files.createTempFile(folder, tool, ".log");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES))
                    .as("%s ends", command)
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        String output = Files.readString(log);
        assertThat(process.exitValue()).as("%s printed%n%s", tool, output).isEqualTo(status);
        return output;
    }

    private Path home() {
        if (this == RUNNING) {
            return Path.of(System.getProperty("java.home"));
        }
        String home = System.getProperty("java25.home");
        assumeTrue(home != null, "-Djava25.home names no JDK");
        assertThat(Path.of(home, "release")).content().contains("JAVA_VERSION=\"25");
        return Path.of(home);
    }
}
