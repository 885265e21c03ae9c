package dev.lightcone.samples.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.lightcone.samples.window.RobotUser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A display of Xvfb, and a {@link RobotUser} in front of it. */
final class Desktop implements AutoCloseable {
    private static final Path SCREENSHOTS = Path.of("target", "screenshots").toAbsolutePath();

    private final Process server;
    private final String display;
    private final Process user;

    /** Starts both, or skips the test. */
    Desktop() throws IOException {
        server = startServer();
        try {
            String number = server.inputReader().readLine();
            assertThat(number).as("the display that Xvfb opened").isNotNull();
            display = ":" + number;
            List<String> command = Lab.java(environment(), List.of("-Dawt.robot.gtk=false"), RobotUser.class);
            user = new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
        } catch (IOException | AssertionError failure) {
            server.destroy();
            throw failure;
        }
    }

    /** Returns the command that runs another on this display. */
    List<String> environment() {
        return List.of("env", "DISPLAY=" + display);
    }

    String order(String line) {
        try {
            user.outputWriter().write(line + "\n");
            user.outputWriter().flush();
            String answer = user.inputReader().readLine();
            assertThat(answer).as("the answer to '%s'", line).isNotNull();
            return answer;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Repeats an order until it has this answer. */
    void await(String order, String answer) {
        Run.await(() -> order(order).equals(answer));
        assertThat(order(order)).as(order).isEqualTo(answer);
    }

    /** Leaves a screenshot for a person to look at. */
    void photograph(String name) throws IOException {
        order("photograph " + Files.createDirectories(SCREENSHOTS).resolve(name + ".png"));
    }

    @Override
    public void close() {
        user.destroyForcibly().onExit().join();
        server.destroy(); // Not forcibly, which would leave its socket behind.
        server.onExit().join();
    }

    private static Process startServer() {
        try {
            return new ProcessBuilder(
                            "Xvfb",
                            "-displayfd",
                            "1",
                            "-nolisten",
                            "tcp",
                            "-noreset",
                            "-screen",
                            "0",
                            RobotUser.DISPLAY_SIZE + "x24")
                    .redirectError(Redirect.DISCARD)
                    .start();
        } catch (IOException missing) {
            return abort("this machine has no Xvfb, which Debian's package xvfb holds: " + missing.getMessage());
        }
    }
}
