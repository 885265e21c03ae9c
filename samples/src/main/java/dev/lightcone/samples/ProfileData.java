package dev.lightcone.samples;

import dev.lightcone.Profile;
import java.nio.ByteBuffer;

/** Reads a game's part of a profile's data. That is only its start, since the command line may add to it. */
public final class ProfileData {
    private ProfileData() {}

    public static boolean startsWith(Profile profile, ByteBuffer start) {
        ByteBuffer data = profile.data();
        return data.remaining() >= start.remaining()
                && data.slice(data.position(), start.remaining()).equals(start);
    }
}
