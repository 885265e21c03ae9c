package dev.lightcone.internal.roster;

import dev.lightcone.internal.link.PeerKey;
import java.util.List;
import java.util.stream.Stream;

/** The identities that were kicked, oldest first. Every newcomer is sent them, so only the newest are kept. */
public record Bans(List<PeerKey> keys) {
    public static final int MOST = 250;
    public static final Bans NONE = new Bans(List.of());

    public Bans {
        keys = List.copyOf(keys.subList(Math.max(0, keys.size() - MOST), keys.size()));
    }

    public boolean has(PeerKey key) {
        return keys.contains(key);
    }

    public Bans with(PeerKey key) {
        return has(key)
                ? this
                : new Bans(Stream.concat(keys.stream(), Stream.of(key)).toList());
    }
}
