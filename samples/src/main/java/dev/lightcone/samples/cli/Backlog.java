package dev.lightcone.samples.cli;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Prints on a thread of its own, so that a stopped terminal or a full pipe holds up no match. For one thread. */
final class Backlog implements AutoCloseable {
    static final int MOST_LINES = 10_000;

    private static final int CLOSING_SECONDS = 5;

    private final Terminal terminal;
    private final ThreadPoolExecutor printer =
            new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(MOST_LINES), task -> {
                Thread thread = new Thread(task, "lightcone-log");
                thread.setDaemon(true);
                return thread;
            });
    private long lostLines;

    Backlog(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Never waits. A line that finds no room is lost, and the next one that does says so. */
    void say(String line) {
        if (printer.getQueue().remainingCapacity() == 0) {
            lostLines++;
            return;
        }
        String loss = lostLines == 0 ? "" : "(" + lostLines + " lines were lost, since nobody read the output)\n";
        lostLines = 0;
        printer.execute(() -> terminal.say(loss + line));
    }

    /** Waits a while for the lines that are left. */
    @Override
    public void close() {
        printer.shutdown();
        try {
            printer.awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
