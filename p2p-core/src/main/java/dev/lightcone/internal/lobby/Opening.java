package dev.lightcone.internal.lobby;

import dev.lightcone.MatchException;
import dev.lightcone.Options;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.internal.Check;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.roster.Bans;
import dev.lightcone.internal.save.Saved;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a host's lobby opens.
 *
 * @param kept the players for whom seats are kept: a saved match's for good, and else while they are expected
 * @param invited those whom a lock doesn't keep out
 * @param playersWanted how many must be ready
 * @param awaitsKept whether all of those with a kept seat must be, too
 */
record Opening(
        Setup setup,
        List<Saved.Owner> kept,
        Bans bans,
        boolean isLocked,
        Set<PeerKey> invited,
        @Nullable Saved saved,
        int playersWanted,
        boolean awaitsKept) {
    /** Returns the opening that a host has asked for, or throws with the reason. */
    static Opening of(Rules rules, Options options, PeerKey host) {
        Saved saved = (Saved) options.resume().orElse(null);
        if (saved == null) {
            int players = Check.range("players", options.players().orElse(rules.seats()), 1, rules.seats());
            return new Opening(
                    Setup.of(rules, 0).withSettings(options.settings()),
                    List.of(),
                    Bans.NONE,
                    false,
                    Set.of(),
                    null,
                    players,
                    false);
        }
        String gameId = saved.setup().rules().gameId();
        if (!gameId.equals(rules.gameId())) {
            throw new MatchException("the saved match is of " + gameId + ", and this host plays " + rules.gameId());
        }
        if (saved.owners().stream().noneMatch(owner -> owner.key().equals(host))) {
            throw new MatchException("the identity " + host
                    + " has no seat in the saved match; host it with the identity that played it");
        }
        int players = Check.range(
                "players", options.players().orElse(1), 1, saved.setup().seats());
        return new Opening(
                saved.setup(),
                saved.owners(),
                saved.bans(),
                false,
                Set.of(),
                saved,
                players,
                options.players().isEmpty());
    }
}
