package dev.lightcone.internal.follow;

import dev.lightcone.internal.feed.Feed;
import dev.lightcone.internal.feed.FeedReader;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Self;
import dev.lightcone.internal.wire.Seats;
import org.jspecify.annotations.Nullable;

/** A follower's own seat, by the feed. */
public final class FeedSeat implements Self {
    private final Feed feed;
    private final FeedReader reader;
    private final @Nullable PeerKey key;
    private @Nullable Roster seen;
    private int seat = -1;
    private boolean hasCaughtUp;

    /** The key is null for a spectator. */
    public FeedSeat(Feed feed, FeedReader reader, @Nullable PeerKey key) {
        this.feed = feed;
        this.reader = reader;
        this.key = key;
    }

    /** The newest seat that the feed has given this key, however far the game has got. */
    @Override
    public int seat() {
        if (key != null && seen != feed.roster()) {
            seen = feed.roster();
            seat = seen.seatOf(key) >= 0 ? seen.seatOf(key) : seat;
        }
        return seat;
    }

    /** Until the game has caught up, a stint is an earlier process's, or one that was given up. */
    @Override
    public boolean isActing() {
        return hasCaughtUp && Seats.has(reader.roster().present(), seat());
    }

    /** Returns whether the game has reached the present since it last began anew. */
    public boolean hasCaughtUp() {
        return hasCaughtUp;
    }

    void setCaughtUp(boolean caughtUp) {
        hasCaughtUp = caughtUp;
    }
}
