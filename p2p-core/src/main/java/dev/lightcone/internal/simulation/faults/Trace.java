package dev.lightcone.internal.simulation.faults;

import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** What happened in one trial: lines with the virtual time, and counts of the paths that it reached. */
final class Trace {
    private final LongSupplier clockNs;
    private final Consumer<String> lines;
    private final Map<String, Long> paths = new TreeMap<>();

    Trace(LongSupplier clockNs, Consumer<String> lines) {
        this.clockNs = clockNs;
        this.lines = lines;
    }

    void note(String line) {
        long ms = clockNs.getAsLong() / 1_000_000;
        lines.accept(String.format(Locale.ROOT, "%3d.%03d  %s", ms / 1000, ms % 1000, line));
    }

    void fault(String kind, String detail) {
        count("fault: " + kind, 1);
        note("FAULT " + kind + ": " + detail);
    }

    void count(String path, long times) {
        paths.merge(path, times, Long::sum);
    }

    Map<String, Long> paths() {
        return paths;
    }
}
