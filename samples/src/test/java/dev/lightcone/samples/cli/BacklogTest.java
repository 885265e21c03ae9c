package dev.lightcone.samples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class BacklogTest {
    private final CompletableFuture<Void> blocked = new CompletableFuture<>();
    private final CompletableFuture<Void> released = new CompletableFuture<>();
    private final StringWriter pipe = new StringWriter() {
        @Override
        public void flush() {
            blocked.complete(null);
            released.join();
        }
    };

    @Test
    void outputThatNobodyReadsHoldsNobodyUpAndItsLossIsTold() {
        Terminal terminal = new Terminal(
                Main.commandLine().setOut(new PrintWriter(pipe, true)).getCommandSpec());
        try (Backlog log = new Backlog(terminal)) {
            log.say("first");
            blocked.join();
            for (int line = 1; line <= Backlog.MOST_LINES + 3; line++) {
                log.say("line " + line);
            }
            released.complete(null);
            Run.await(() -> pipe.toString().contains("line " + Backlog.MOST_LINES));
            log.say("last");
        }

        assertThat(pipe.toString().lines())
                .hasSize(Backlog.MOST_LINES + 3)
                .endsWith("line " + Backlog.MOST_LINES, "(3 lines were lost, since nobody read the output)", "last");
    }
}
