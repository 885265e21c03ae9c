package dev.lightcone.samples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real launcher in a project whose Maven and Java are scripts that note how they were called. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LauncherTest {
    private static final String SLOW_BUILD = """
            echo build >>builds
            printf half >samples/target/lightcone.jar
            sleep 0.3
            printf whole >samples/target/lightcone.jar
            """;

    @TempDir
    Path elsewhere;

    private Path project;

    @BeforeEach
    void createProject() throws IOException {
        project = elsewhere.resolve("a project");
        Files.createDirectories(project.resolve("samples/src/main"));
        Files.createDirectories(project.resolve("jdk/bin"));
        Files.createFile(project.resolve("pom.xml"));
        Files.createFile(project.resolve("samples/src/main/Game.java"));
        Files.copy(Path.of("..", "lightcone"), project.resolve("lightcone"));
        script("mvnw", SLOW_BUILD);
        script("jdk/bin/java", """
                while [ "$1" != -jar ]; do shift; done
                cat "$2"; shift 2; printf ' [%s]' "$@"
                """);
    }

    @Test
    void launchersThatStartTogetherBuildOnceAndRunTheWholeJar() throws IOException {
        List<Process> launchers = List.of(launch(), launch(), launch());

        for (Process launcher : launchers) {
            assertThat(output(launcher)).endsWith("whole [join] [two words]");
        }
        assertThat(project.resolve("builds")).hasContent("build");
    }

    @Test
    void onlyANewerSourceCausesAnotherBuild() throws IOException {
        assertThat(output(launch())).contains("building");
        assertThat(output(launch())).doesNotContain("building");

        Files.setLastModifiedTime(project.resolve("samples/target/lightcone.jar"), FileTime.fromMillis(0));

        assertThat(output(launch())).contains("building");
    }

    @Test
    void aLauncherKilledWhileBuildingBlocksNobodyAndItsHalfJarNeverRuns() throws IOException {
        script("mvnw", "printf half >samples/target/lightcone.jar; kill -9 $(cat samples/target/launcher.lock)");
        assertThat(output(launch())).doesNotContain("[join]");

        script("mvnw", SLOW_BUILD);

        assertThat(output(launch())).endsWith("whole [join] [two words]");
    }

    @Test
    void aFailedBuildNamesItsLog() throws IOException {
        script("mvnw", "echo does not compile; exit 1");
        Process launcher = launch();

        assertThat(output(launcher)).contains("the build failed", "launcher.log");
        assertThat(launcher.exitValue()).isEqualTo(1);
        assertThat(project.resolve("samples/target/launcher.log")).hasContent("does not compile");
    }

    private Process launch() throws IOException {
        ProcessBuilder builder = new ProcessBuilder("sh", "a project/lightcone", "join", "two words");
        builder.environment().put("JAVA_HOME", project.resolve("jdk").toString());
        return builder.directory(elsewhere.toFile()).redirectErrorStream(true).start();
    }

    private static String output(Process process) throws IOException {
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        process.onExit().join();
        return output;
    }

    private void script(String name, String body) throws IOException {
        Path file = Files.writeString(project.resolve(name), "#!/bin/sh\n" + body);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }
}
