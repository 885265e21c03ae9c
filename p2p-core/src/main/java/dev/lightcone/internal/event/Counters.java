package dev.lightcone.internal.event;

import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Counts how often a peer took each rare path, so that a simulation can tell what it has covered. */
public final class Counters {
    private final long[] counts = new long[Path.values().length];

    private @Nullable RuntimeException firstBug;

    /** The rare paths. */
    public enum Path {
        VOTED_CHANGE,
        EMPTY_VERDICT,
        SECESSION,
        /** A peer that had given up its state got no other, and took it up again. */
        REVIVAL,
        /** A secession by an absent peer that heard nobody play. */
        TAKEOVER,
        FORK_LOST,
        /** A verdict that contradicted what this peer had stepped. */
        CONTRADICTION,
        FORWARDED_SEGMENT,
        RETURN_WITHOUT_RESTORE,
        /** New logs for a state that was kept. */
        BRIEFED_AGAIN,
        RESTORE,
        DESYNC_REPAIR
    }

    public void count(Path path) {
        counts[index(path)]++;
    }

    /** Notes an exception that no packet should have been able to cause, and returns whether it is the first. */
    public boolean countBug(RuntimeException bug) {
        boolean isFirst = firstBug == null;
        firstBug = isFirst ? bug : firstBug;
        return isFirst;
    }

    public @Nullable RuntimeException firstBug() {
        return firstBug;
    }

    public Map<String, Long> snapshot() {
        Map<String, Long> snapshot = new TreeMap<>();
        for (Path path : Path.values()) {
            snapshot.put(path.name().toLowerCase(Locale.ROOT).replace('_', ' '), counts[index(path)]);
        }
        return snapshot;
    }

    @SuppressWarnings("EnumOrdinal") // The counts never leave this process.
    private static int index(Path path) {
        return path.ordinal();
    }
}
