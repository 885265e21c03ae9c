package dev.lightcone.samples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.Strictness;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** One process of the command line, seen as a script sees it: its lines, its exit status and its report. */
final class Run {
    private static final long PATIENCE_NS = TimeUnit.SECONDS.toNanos(120);
    private static final Gson JSON =
            new GsonBuilder().setStrictness(Strictness.STRICT).create();

    record Event(String type, int seat, long tick, String reason) {}

    record Summary(
            int seat,
            boolean spectator,
            String referee,
            long signedTicks,
            long ticks,
            String finalHash,
            String outcome,
            String message,
            long freeTicks,
            long lockstepTicks,
            double meanInputDelayTicks,
            long corrections,
            double meanCorrectionTicks,
            int restores,
            List<Event> events) {
        List<Integer> seatsWith(String type) {
            return events.stream()
                    .filter(event -> event.type.equals(type))
                    .map(Event::seat)
                    .toList();
        }
    }

    private final Process process;
    private final Path out;
    private final Path err;
    private final Path report;

    Run(Process process, Path out, Path err, Path report) {
        this.process = process;
        this.out = out;
        this.err = err;
        this.report = report;
    }

    static Summary parse(String json) {
        return JSON.fromJson(json, Summary.class);
    }

    static void await(BooleanSupplier condition) {
        long startNs = System.nanoTime();
        while (!condition.getAsBoolean() && System.nanoTime() - startNs < PATIENCE_NS) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
        }
    }

    ProcessHandle handle() {
        return process.toHandle();
    }

    String output() {
        return read(out);
    }

    /** Returns what follows the text in each line that holds it. */
    List<String> linesAfter(String text) {
        return output().lines()
                .filter(line -> line.contains(text))
                .map(line -> line.substring(line.indexOf(text) + text.length()))
                .toList();
    }

    Run awaitLine(String text) {
        await(() -> !process.isAlive() || output().contains(text));
        assertThat(output() + read(err)).contains(text);
        return this;
    }

    Run awaitExit(int status) {
        await(() -> !process.isAlive());
        assertThat(process.isAlive() ? null : process.exitValue())
                .as("the exit status after%n%s%s", output(), read(err))
                .isEqualTo(status);
        return this;
    }

    Summary report() {
        return parse(read(report));
    }

    /** Waits for a match that ends well, and returns its report. */
    Summary finish() {
        Summary summary = awaitExit(0).report();
        assertThat(read(err)).isEmpty();
        assertThat(summary.outcome).isEqualTo("finished");
        assertThat(summary.finalHash).matches("[0-9a-f]{64}");
        return summary;
    }

    /** Waits for a failure, and returns its one message, which the report must hold too. */
    String failure() {
        String message = awaitExit(1).errors();
        assertThat(message).startsWith("lightcone: ").doesNotContain("Exception", "\tat ");
        assertThat(message).containsIgnoringNewLines(report().message);
        assertThat(report().message).isNotEmpty();
        return message;
    }

    String errors() {
        return read(err);
    }

    /** Sends SIGTERM. */
    Run interrupt() {
        handle().destroy();
        return this;
    }

    /** Sends SIGINT to the process group of a run from {@link Lab#startInForeground}, as a terminal does. */
    Run pressCtrlC() throws IOException, InterruptedException {
        Process kill = new ProcessBuilder("perl", "-e", "kill('INT', -" + process.pid() + ") or exit 1").start();
        assertThat(kill.waitFor()).as("the status of sending SIGINT").isZero();
        return this;
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
