package dev.lightcone.samples.cli;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.MatchException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The demo's second process. It leaves when its standard input closes, so it can't outlive even a killed demo. */
final class DemoGuest implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 15;

    private final Consumer<String> lines;
    private final CompletableFuture<Optional<String>> finalHash = new CompletableFuture<>();
    private @Nullable Process process;
    private volatile boolean hasJoined;

    DemoGuest(Consumer<String> lines) {
        this.lines = lines;
    }

    /** Runs in the second process. */
    public static void main(String[] args) {
        startDaemon(() -> {
            try {
                System.in.transferTo(OutputStream.nullOutputStream());
            } catch (IOException broken) {
                // That too means that the demo is gone.
            }
            Shutdown.request();
        });
        Main.main(args);
    }

    void start(List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                Shutdown.ADD_OPENS,
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                DemoGuest.class.getName()));
        command.addAll(arguments);
        try {
            Process started =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            process = started;
            startDaemon(() -> follow(started));
        } catch (IOException failure) {
            throw new MatchException("can't start the second peer: " + failure.getMessage(), failure);
        }
    }

    /** Keeps the host from waiting for ever in its lobby. */
    void requireJoining() {
        if (finalHash.isDone() && !hasJoined && !Shutdown.isRequested()) {
            throw new MatchException("the second peer ended before the match started; its lines above say why");
        }
    }

    /** Waits for the process to end, and returns nothing if it didn't finish the match. */
    Optional<String> awaitFinalHash() {
        return finalHash
                .completeOnTimeout(Optional.empty(), PATIENCE_SECONDS, SECONDS)
                .join();
    }

    @Override
    public void close() {
        if (process == null) {
            return;
        }
        try {
            process.getOutputStream().close();
            if (process.waitFor(PATIENCE_SECONDS, SECONDS)) {
                return;
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        } catch (IOException alreadyGone) {
            // Killing it makes sure.
        }
        process.destroyForcibly();
    }

    private void follow(Process started) {
        Optional<String> hash = Optional.empty();
        try (BufferedReader output = started.inputReader()) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                lines.accept(line);
                if (line.contains("match started")) {
                    hasJoined = true;
                } else if (line.startsWith(Commentary.FINAL_HASH)) {
                    hash = Optional.of(line.substring(Commentary.FINAL_HASH.length()));
                }
            }
        } catch (IOException failure) {
            lines.accept("its output broke off: " + failure.getMessage());
        }
        finalHash.complete(hash);
    }

    private static void startDaemon(Runnable task) {
        Thread thread = new Thread(task, "demo-guest");
        thread.setDaemon(true);
        thread.start();
    }
}
