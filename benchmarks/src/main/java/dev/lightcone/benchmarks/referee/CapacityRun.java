package dev.lightcone.benchmarks.referee;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lightcone.net.Referee;
import dev.lightcone.net.RefereeSettings;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import org.agrona.IoUtil;

/** Fills a referee with matches from another process, and measures it: at its limit, and then while it turns hosts away. */
public final class CapacityRun {
    private static final Duration WARM_UP = Duration.ofSeconds(10);
    private static final Duration MEASUREMENT = Duration.ofSeconds(20);

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final Referee referee;
    private final PrintStream orders;
    private final BufferedReader answers;
    private final PrintStream out;

    private CapacityRun(Referee referee, Process load, PrintStream out) {
        this.referee = referee;
        this.orders = new PrintStream(load.getOutputStream(), true, UTF_8);
        this.answers = load.inputReader(UTF_8);
        this.out = out;
    }

    /** Prints a table with two rows for each number of matches. */
    public static void print(List<Integer> sizes, PrintStream out) throws IOException, InterruptedException {
        out.println(
                "| matches | further hosts refused | ticks on time | of one core | per match and second | players still in | frames offered | ticks stepped |");
        out.println("|---|---|---|---|---|---|---|---|");
        for (int matches : sizes) {
            Path replays = Files.createTempDirectory("lightcone-replays-");
            try {
                run(matches, replays, out);
            } finally {
                IoUtil.delete(replays.toFile(), true);
            }
        }
    }

    private static void run(int matches, Path replays, PrintStream out) throws IOException, InterruptedException {
        RefereeSettings settings = RefereeSettings.defaults()
                .withMaxRooms(matches)
                .withMaxRoomsPerAddress(matches)
                .withReplayFolder(replays);
        try (Referee referee = Referee.open("127.0.0.1", 0, settings)) {
            Process load = startLoad(referee.port(), matches);
            try {
                CapacityRun run = new CapacityRun(referee, load, out);
                run.fill(matches);
                run.measure(Load.MEASURE);
                run.measure(Load.CROWD);
            } finally {
                load.destroyForcibly().waitFor();
            }
        }
    }

    private static Process startLoad(int port, int matches) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Load.class.getName(),
                        Integer.toString(port),
                        Integer.toString(matches))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    private void fill(int matches) throws InterruptedException {
        // From a single address, the referee answers the handshakes of five matches a second.
        serve(Duration.ofSeconds(30 + matches / 4), () -> referee.matches() == matches);
        serve(WARM_UP, () -> false);
    }

    private void measure(String order) throws IOException, InterruptedException {
        orders.println(order);
        long closedBefore = referee.closedTicks();
        long lateBefore = referee.lateTicks();
        long cpuBeforeNs = threads.getCurrentThreadCpuTime();
        serve(MEASUREMENT, () -> false);
        double coreShare = (double) (threads.getCurrentThreadCpuTime() - cpuBeforeNs) / MEASUREMENT.toNanos();
        double lateShare = (double) (referee.lateTicks() - lateBefore) / (referee.closedTicks() - closedBefore);
        int matches = referee.matches();
        Played played = report();
        out.printf(
                Locale.ROOT,
                "| %d | %d | %.2f %% | %.0f %% | %.2f ms | %d | %.1f %% | %.1f %% |%n",
                matches,
                played.refused(),
                100 * (1 - lateShare),
                100 * coreShare,
                1000 * coreShare / matches,
                played.playing(),
                100 * played.frameShare(),
                100 * played.tickShare());
    }

    private Played report() throws IOException, InterruptedException {
        orders.println(Load.REPORT);
        serve(Duration.ofSeconds(1), () -> false);
        String line = answers.readLine();
        if (line == null) {
            throw new IOException("the players' process has ended");
        }
        return Played.parse(line);
    }

    /** The loop that the manual gives for a referee. */
    private void serve(Duration most, BooleanSupplier isDone) throws InterruptedException {
        long endNs = System.nanoTime() + most.toNanos();
        while (System.nanoTime() < endNs && !isDone.getAsBoolean()) {
            if (referee.poll() == 0) {
                Thread.sleep(1);
            }
        }
    }
}
