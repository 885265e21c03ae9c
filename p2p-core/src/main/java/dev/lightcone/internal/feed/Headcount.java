package dev.lightcone.internal.feed;

import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import java.util.HashMap;
import java.util.Map;

/**
 * How many more may watch, as far as one peer can tell. Counts travel up each tree of spectators and between the trees'
 * roots, and what is left of the rules' limit travels down again.
 */
public final class Headcount {
    private static final int MOST_EXPECTED = 256;

    private record Count(int spectators, long heardNs) {}

    private final Time time;
    /** What the roots of the other trees have said. */
    private final Map<PeerKey, Count> others = new HashMap<>();
    /** Those whom this peer, or its source, has found a place for, and who may not be counted yet. */
    private final Map<PeerKey, Long> expected = new HashMap<>();

    private boolean hasSource;
    private int toldVacancies;
    private int toldSpectators;

    Headcount(Time time) {
        this.time = time;
    }

    /** Takes a player's word for how many watch through it. */
    public void onOtherTree(PeerKey root, int spectators) {
        others.put(root, new Count(Math.max(0, spectators), time.nowNs()));
    }

    /** Takes the source's word, while so many watch through this peer. */
    void onOutlook(int vacancies, int ownSpectators) {
        hasSource = true;
        toldVacancies = vacancies;
        toldSpectators = ownSpectators;
    }

    int vacancies(int limit, int ownSpectators) {
        if (hasSource) {
            return Math.min(limit, Math.max(0, toldVacancies)) - (ownSpectators - toldSpectators);
        }
        others.values().removeIf(it -> time.since(it.heardNs) > Timings.SOURCE_PATIENCE_NS);
        long counted = others.values().stream().mapToLong(Count::spectators).sum() + ownSpectators;
        return (int) Math.max(0, limit - counted);
    }

    void expect(PeerKey key) {
        if (expected() < MOST_EXPECTED) {
            expected.put(key, time.nowNs());
        }
    }

    boolean isExpected(PeerKey key) {
        return expected() > 0 && expected.containsKey(key);
    }

    int expected() {
        expected.values().removeIf(atNs -> time.since(atNs) > Timings.SOURCE_PATIENCE_NS);
        return expected.size();
    }

    void onArrived(PeerKey key) {
        expected.remove(key);
    }
}
