package dev.lightcone.samples.cli;

import java.io.PrintWriter;
import java.util.concurrent.TimeUnit;

/** Appears once a job has run for a second. It redraws itself in a terminal, and is a few lines in a log. */
final class ProgressBar implements AutoCloseable {
    private static final int CELLS = 20;

    private final PrintWriter out;
    private final long dueNs = System.nanoTime() + TimeUnit.SECONDS.toNanos(1);
    private final boolean redraws = Terminal.isInteractive();
    private int shownCells = -1;

    ProgressBar(PrintWriter out) {
        this.out = out;
    }

    void show(double share) {
        int cells = (int) (share * CELLS);
        if (cells != shownCells && System.nanoTime() - dueNs >= 0) {
            shownCells = cells;
            out.print("[" + "#".repeat(cells) + " ".repeat(CELLS - cells) + "] " + 100 * cells / CELLS + " %");
            out.print(redraws ? "\r" : System.lineSeparator());
            out.flush();
        }
    }

    @Override
    public void close() {
        if (redraws && shownCells >= 0) {
            out.println();
        }
    }
}
