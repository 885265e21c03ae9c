package dev.lightcone.internal.event;

import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Counts how often a peer took each rare path, so that a simulation can tell what it has covered. */
public final class Counters {
    private final long[] counts = new long[Path.values().length];

    /** The rare paths. */
    public enum Path {
        BALLOT,
        /** A ballot begun because the last one's coordinator went quiet. */
        TAKEOVER,
        /** A proposal taken over from an earlier ballot. */
        CARRIED_PROPOSAL,
        EMPTY_VERDICT,
        PROVISIONAL_VERDICT,
        FORK_LOST,
        /** A verdict that contradicted what this peer had stepped. */
        CONTRADICTION,
        FORWARDED_SEGMENT,
        RETURN_WITHOUT_RESTORE,
        RESTORE_FROM_OWN_CHECKPOINT,
        RESTORE_FROM_SPONSOR,
        DESYNC_REPAIR
    }

    public void count(Path path) {
        counts[index(path)]++;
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
