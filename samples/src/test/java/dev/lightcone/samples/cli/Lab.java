package dev.lightcone.samples.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;
import java.net.SocketException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Starts the command line as real processes in one folder, and kills those that a test leaves. */
final class Lab implements AutoCloseable {
    static final List<String> JAVA = List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData");

    private static final String ADD_OPENS = "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED";
    private static final Set<Integer> PORTS_GIVEN = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private final List<Run> runs = new ArrayList<>();

    Lab(Path folder) {
        this.folder = folder;
    }

    /** Returns a free port below those that the system hands out, so that no guest takes it before its host does. */
    static int freePort() {
        for (int port = 20_000 + (int) (ProcessHandle.current().pid() % 100) * 100; ; port++) {
            if (PORTS_GIVEN.add(port) && isFree(port)) {
                return port;
            }
        }
    }

    Run start(String arguments) {
        return start(List.of(ADD_OPENS), arguments);
    }

    Run start(List<String> jvmOptions, String arguments) {
        return start(List.of(), jvmOptions, arguments);
    }

    /** Starts it on a machine of a {@link Lan}. */
    Run startOn(List<String> machine, String arguments) {
        return start(machine, List.of(ADD_OPENS), arguments);
    }

    /**
     * Starts it as a terminal's shell would, for {@link Run#pressCtrlC}: in a process group of its own, and with SIGINT
     * not ignored. Tests that run in the background inherit it ignored, which neither Java nor sh can undo.
     */
    Run startInForeground(String arguments) {
        List<String> shell = List.of("perl", "-e", "$SIG{INT} = 'DEFAULT'; setpgrp; exec @ARGV or die $!", "--");
        return start(shell, List.of(ADD_OPENS), arguments);
    }

    /** Starts it with a window. */
    Run startOnDisplay(Desktop desktop, String arguments) {
        return start(desktop.environment(), List.of(ADD_OPENS, "-Djava.awt.headless=false"), arguments);
    }

    /** Starts another program with a window. */
    Run startOnDisplay(Desktop desktop, Class<?> program) {
        return launch(java(desktop.environment(), List.of(ADD_OPENS), program));
    }

    /** Returns the command that runs a class of the tests' class path. */
    static List<String> java(List<String> wrapper, List<String> jvmOptions, Class<?> program) {
        List<String> command = new ArrayList<>(wrapper);
        command.addAll(JAVA);
        command.addAll(jvmOptions);
        command.addAll(ClassArchive.OPTIONS);
        command.add(program.getName());
        return command;
    }

    private Run start(List<String> wrapper, List<String> jvmOptions, String arguments) {
        List<String> options = new ArrayList<>(List.of("-Djava.awt.headless=true", "-Djava.io.tmpdir=" + folder));
        options.addAll(jvmOptions);
        List<String> command = java(wrapper, options, Main.class);
        command.addAll(List.of(arguments.split(" ", -1)));
        if (Stream.of("relay", "referee", "simulate", "discover").noneMatch(arguments::startsWith)) {
            command.add("--report=" + nextReport());
        }
        return launch(command);
    }

    private Path nextReport() {
        return folder.resolve("run" + runs.size() + ".json");
    }

    private Run launch(List<String> command) {
        Path out = folder.resolve("run" + runs.size() + ".out");
        Path err = folder.resolve("run" + runs.size() + ".err");
        try {
            Process process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            Run run = new Run(process, out, err, nextReport());
            runs.add(run);
            return run;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void close() {
        runs.forEach(Run::kill);
    }

    private static boolean isFree(int port) {
        try (DatagramSocket probe = new DatagramSocket(port)) {
            return probe.isBound();
        } catch (SocketException taken) {
            return false;
        }
    }
}
