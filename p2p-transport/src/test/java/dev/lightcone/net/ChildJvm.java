package dev.lightcone.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A JVM of its own, for tests of what surrounds one.
 *
 * @param launcher the command that starts {@code java}, if any
 * @param temporary its temporary folder
 */
record ChildJvm(List<String> launcher, String classPath, Path temporary) {
    /** Without the optional providers of signatures, which would take each JVM a second to load. */
    static final String CLASS_PATH = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> !entry.matches(".*(AmazonCorrettoCryptoProvider|conscrypt-openjdk).*"))
            .collect(Collectors.joining(File.pathSeparator));

    /** Has a script set up a private Linux namespace, with the temporary folder as $0; or skips the test. */
    static ChildJvm inNamespace(String kind, String script, Path temporary) throws InterruptedException {
        List<String> launcher = List.of(
                "unshare",
                "--map-root-user",
                "--" + kind,
                "sh",
                "-c",
                script + " && exec \"$@\"",
                temporary.toString());
        assumeTrue(canRun(launcher), "this user can't set up a " + kind + " namespace");
        return new ChildJvm(launcher, CLASS_PATH, temporary);
    }

    /** Runs a program, which must succeed, and returns its output. */
    List<String> run(Class<?> main, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(launcher);
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                classPath,
                main.getName()));
        command.addAll(List.of(arguments));
        Path log = temporary.resolve("output");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        process.waitFor(2, TimeUnit.MINUTES);
        int status = process.destroyForcibly().waitFor();
        List<String> lines = Files.readAllLines(log, UTF_8);

        assertThat(status).as("%s", lines).isZero();
        return lines;
    }

    private static boolean canRun(List<String> launcher) throws InterruptedException {
        List<String> command = new ArrayList<>(launcher);
        command.add("true");
        try {
            return new ProcessBuilder(command).start().waitFor() == 0;
        } catch (IOException e) {
            return false;
        }
    }
}
