package dev.lightcone.samples.cli;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Tests with real processes over loopback. They mostly wait for the clock, so several run at once. */
@Execution(ExecutionMode.CONCURRENT)
abstract class ProcessScenario {
    /** Keeps a busy machine from making a peer late, in tests that aren't about lateness. */
    static final String PATIENT = " --reveal-timeout 20000";

    final int port = Lab.freePort();

    @TempDir
    Path folder;

    Lab lab;

    @BeforeEach
    void openLab() {
        lab = new Lab(folder);
    }

    @AfterEach
    void closeLab() {
        lab.close();
    }

    Run host(String options) {
        return lab.start("host --port " + port + " " + options);
    }

    Run join(String options) {
        return lab.start("join 127.0.0.1:" + port + " " + options);
    }
}
