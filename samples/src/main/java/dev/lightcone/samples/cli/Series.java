package dev.lightcone.samples.cli;

import dev.lightcone.Lobby;
import dev.lightcone.Profile;
import dev.lightcone.Setup;
import java.nio.ByteBuffer;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Counts the matches of {@code --matches}. A guest must know at a match's end whether another follows, so the count
 * ends the data of the host's profile, which reaches every guest in the {@link Setup}. From the second match on everyone
 * carries it, so that it outlasts the host.
 */
final class Series {
    static final int MOST_MATCHES = 1_000_000;

    private static final int MARK = 0x4D4F5245; // "MORE"
    private static final int COUNT_BYTES = 2 * Integer.BYTES;

    private OptionalInt following;

    private Series(OptionalInt following) {
        this.following = following;
    }

    /** Returns the series of a host that opens its first match. */
    static Series of(int matches) {
        return new Series(OptionalInt.of(matches - 1));
    }

    /** Returns the series of a guest or of a saved match, which its first setup will tell. */
    static Series unknown() {
        return new Series(OptionalInt.empty());
    }

    /** Returns how many matches follow the one that has this setup. */
    int following(Setup setup) {
        if (following.isEmpty()) {
            following = IntStream.range(0, setup.seats())
                    .map(seat -> countIn(setup.profile(seat).data()))
                    .max();
        }
        return following.orElse(0);
    }

    /** Moves on to the next match, and says in its lobby how many follow that. */
    void advance(Lobby lobby, Profile own) {
        following = OptionalInt.of(following.orElse(1) - 1);
        lobby.setProfile(announcedIn(own));
    }

    Profile announcedIn(Profile profile) {
        ByteBuffer data = profile.data();
        if (countIn(data) > 0) {
            data = data.slice(data.position(), data.remaining() - COUNT_BYTES);
        }
        ByteBuffer announced =
                ByteBuffer.allocate(data.remaining() + COUNT_BYTES).put(data);
        if (following.orElse(0) > 0) {
            announced.putInt(MARK).putInt(following.getAsInt());
        }
        return profile.withData(announced.flip());
    }

    private static int countIn(ByteBuffer data) {
        if (data.remaining() < COUNT_BYTES) {
            return 0;
        }
        ByteBuffer end = data.slice(data.limit() - COUNT_BYTES, COUNT_BYTES);
        return end.getInt() == MARK ? Math.max(0, Math.min(MOST_MATCHES, end.getInt())) : 0;
    }
}
