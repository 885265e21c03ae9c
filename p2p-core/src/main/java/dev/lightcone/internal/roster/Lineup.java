package dev.lightcone.internal.roster;

import dev.lightcone.Profile;
import dev.lightcone.Setup;
import dev.lightcone.internal.link.PeerKey;
import java.util.List;

/**
 * How a match starts.
 *
 * @param firstTick 0, unless the match is resumed
 * @param isLocked whether the seats without an owner stay so
 */
public record Lineup(Setup setup, long firstTick, List<Owner> owners, PeerKey host, boolean isLocked, Bans bans) {
    /** One who isn't present starts absent. */
    public record Owner(int seat, PeerKey key, Profile profile, boolean isPresent) {}
}
