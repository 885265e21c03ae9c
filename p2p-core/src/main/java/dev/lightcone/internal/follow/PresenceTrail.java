package dev.lightcone.internal.follow;

import java.util.Map;
import java.util.TreeMap;

/**
 * Who was present in the ticks that a follower has stepped. A restore may take it back within one history, to an old
 * state or a source that trails, or else to the other side of a split. Only there does a tick have other seats.
 */
final class PresenceTrail {
    private static final int MOST_CHANGES = 256;
    private static final long UNKNOWN = 0;

    private final TreeMap<Long, Long> changes = new TreeMap<>();
    private long endTick;
    private long newest = UNKNOWN;

    /** Notes a tick, and returns whether it had other seats before. If so, the rest of that history is forgotten. */
    boolean forksAt(long tick, long present) {
        boolean isRepeated = tick < endTick;
        if (isRepeated) {
            Map.Entry<Long, Long> before = changes.floorEntry(tick);
            if (before == null || before.getValue() == UNKNOWN || before.getValue() == present) {
                return false;
            }
            changes.tailMap(tick).clear();
        } else if (tick > endTick) {
            change(endTick, UNKNOWN);
        }
        if (isRepeated || present != newest) {
            change(tick, present);
        }
        endTick = tick + 1;
        return isRepeated;
    }

    private void change(long tick, long present) {
        newest = present;
        changes.put(tick, present);
        if (changes.size() > MOST_CHANGES) {
            changes.pollFirstEntry();
        }
    }
}
