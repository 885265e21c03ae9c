package dev.lightcone;

import dev.lightcone.internal.Check;
import dev.lightcone.internal.PlainText;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;

/** What a player tells the lobby about themselves. Immutable. */
public final class Profile {
    private final String name;
    private final int team;
    private final byte[] data;

    private Profile(String name, int team, byte[] data) {
        this.name = name;
        this.team = team;
        this.data = data;
    }

    /** Returns a profile on team 0. The name has up to 32 characters; control characters in it become U+FFFD. */
    public static Profile named(String name) {
        Check.range("a name's length", name.codePointCount(0, name.length()), 0, 32);
        return new Profile(PlainText.of(name), 0, new byte[0]);
    }

    /** Returns a copy on a team from 0 to 254. */
    public Profile withTeam(int team) {
        return new Profile(name, Check.range("team", team, 0, 254), data);
    }

    /** Returns a copy with up to 1,024 bytes of the game's own, such as a deck or a colour. */
    public Profile withData(ByteBuffer data) {
        return new Profile(name, team, Check.copy("a profile's data", data, 1024));
    }

    public String name() {
        return name;
    }

    public int team() {
        return team;
    }

    public ByteBuffer data() {
        return ByteBuffer.wrap(data).asReadOnlyBuffer();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Profile that
                && name.equals(that.name)
                && team == that.team
                && Arrays.equals(data, that.data);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, team, Arrays.hashCode(data));
    }

    @Override
    public String toString() {
        return name + " (team " + team + ")";
    }
}
