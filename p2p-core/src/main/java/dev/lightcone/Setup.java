package dev.lightcone;

import dev.lightcone.internal.Check;
import dev.lightcone.internal.Limits;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;

/** What the lobby agreed on: all that a game's starting state may depend on. Immutable. */
public final class Setup {
    private final Rules rules;
    private final long seed;
    private final byte[] settings;
    private final List<Profile> profiles;

    private Setup(Rules rules, long seed, byte[] settings, List<Profile> profiles) {
        this.rules = rules;
        this.seed = seed;
        this.settings = settings;
        this.profiles = profiles;
    }

    /** Returns a setup with no settings and nameless players, as a game's own tests need. */
    public static Setup of(Rules rules, long seed) {
        return new Setup(rules, seed, new byte[0], Collections.nCopies(rules.seats(), Profile.named("")));
    }

    /** Returns a copy with up to 64 KiB of settings. */
    public Setup withSettings(ByteBuffer settings) {
        return new Setup(rules, seed, Check.copy("the settings", settings, Limits.SETTINGS_BYTES), profiles);
    }

    /** Returns a copy with these profiles, one per seat. */
    public Setup withProfiles(List<Profile> profiles) {
        Check.range("the number of profiles", profiles.size(), seats(), seats());
        return new Setup(rules, seed, settings, List.copyOf(profiles));
    }

    /** Returns the host's rules. */
    public Rules rules() {
        return rules;
    }

    /** Returns the number of seats, those left free for late joiners included. */
    public int seats() {
        return rules.seats();
    }

    /** Returns the seed, which the players drew together. */
    public long seed() {
        return seed;
    }

    /** Returns the host's settings, such as the map. */
    public ByteBuffer settings() {
        return ByteBuffer.wrap(settings).asReadOnlyBuffer();
    }

    /** Returns a seat's profile when the match started; a nameless one for a seat that was free. */
    public Profile profile(int seat) {
        return profiles.get(seat);
    }
}
