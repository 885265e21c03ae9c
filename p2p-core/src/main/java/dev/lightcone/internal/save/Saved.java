package dev.lightcone.internal.save;

import dev.lightcone.Profile;
import dev.lightcone.SavedMatch;
import dev.lightcone.Setup;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.roster.Bans;
import dev.lightcone.internal.wire.Hash;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The one implementation of {@link SavedMatch}. */
public final class Saved implements SavedMatch {
    /** The receipt is 0 unless the owner has given one for this state. */
    public record Owner(int seat, PeerKey key, Profile profile, long receipt) {}

    private final Setup setup;
    private final long ticks;
    private final int saver;
    private final List<Owner> owners;
    private final Bans bans;
    private final byte[] state;
    private final Hash hash;

    /** Takes the state over. The owners are in the order of their seats, and the saver is one of them. */
    public Saved(Setup setup, long ticks, int saver, List<Owner> owners, Bans bans, byte[] state) {
        this.setup = setup;
        this.ticks = ticks;
        this.saver = saver;
        this.owners = List.copyOf(owners);
        this.bans = bans;
        this.state = state;
        hash = Hash.of(state);
    }

    @Override
    public void write(Path file) throws IOException {
        SaveFile.write(this, file);
    }

    @Override
    public Setup setup() {
        return setup;
    }

    @Override
    public long ticks() {
        return ticks;
    }

    @Override
    public String hash() {
        return hash.toString();
    }

    public Hash stateHash() {
        return hash;
    }

    public int saver() {
        return saver;
    }

    public List<Owner> owners() {
        return owners;
    }

    public Bans bans() {
        return bans;
    }

    /** Returns the array itself, which nobody may change. */
    public byte[] state() {
        return state;
    }

    @Override
    public String toString() {
        return setup.rules() + ", saved after " + ticks + " ticks";
    }
}
