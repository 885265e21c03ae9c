package dev.lightcone.internal.roster;

import dev.lightcone.Profile;
import dev.lightcone.Turn;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.link.PeerKey;
import org.jspecify.annotations.Nullable;

/**
 * All that a follower of a feed knows of one seat.
 *
 * @param presence as the game sees it
 * @param reason why it is absent, if anybody has removed it
 * @param owner null for a free seat
 * @param profile the owner's
 * @param playedProfile of whoever last acted for it
 */
public record SeatState(
        int seat,
        Turn.Presence presence,
        Reason reason,
        boolean isEvicted,
        @Nullable PeerKey owner,
        Profile profile,
        @Nullable Profile playedProfile) {

    public SeatState admitted() {
        return new SeatState(seat, Turn.Presence.PRESENT, Reason.NULL_VAL, false, owner, profile, profile);
    }

    public SeatState removed(Reason why, boolean isForGood) {
        Turn.Presence absence = why == Reason.LEFT || why == Reason.KICKED ? Turn.Presence.LEFT : Turn.Presence.ABSENT;
        return new SeatState(
                seat, isForGood ? Turn.Presence.EVICTED : absence, why, isForGood, owner, profile, playedProfile);
    }

    /** The game sees no change until the new owner acts. Null frees the seat. */
    public SeatState ownedBy(@Nullable PeerKey key, Profile newProfile) {
        return new SeatState(seat, presence, reason, false, key, newProfile, playedProfile);
    }
}
