package dev.lightcone.internal.lobby;

import dev.lightcone.internal.link.PeerKey;
import java.util.HashMap;
import java.util.Map;

/**
 * How many draws each guest has called off after shares were revealed. Whoever does so may have seen the seed: a few
 * times may be accidents, and more would be choosing it. The host and every guest keep their own count.
 */
final class CallOffs {
    static final int ALLOWANCE = 3;

    /** Keys cost nothing, and forgetting one would renew its allowance. So with this many, the host takes no others. */
    static final int MOST_KEYS = 32;

    private final Map<PeerKey, Integer> counts = new HashMap<>();

    void add(PeerKey key) {
        counts.merge(key, 1, Integer::sum);
    }

    boolean isSpent(PeerKey key) {
        return counts.getOrDefault(key, 0) >= ALLOWANCE;
    }

    boolean hasRoomFor(PeerKey key) {
        return counts.size() < MOST_KEYS || counts.containsKey(key);
    }

    /** Returns whether there are more keys than an honest host can name, even with the guests that it had let in. */
    boolean isOverfull(int seats) {
        return counts.size() > MOST_KEYS + seats;
    }
}
