package dev.lightcone.internal.roster;

import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.wire.Hash;
import java.util.Arrays;

/** One unbroken presence of a seat, named by the hash of the verdict that began it (the match id, for the first). */
public final class Stint {
    public static final int ID_LENGTH = 16;

    private final int seat;
    private final PeerKey owner;
    private final long firstTick;
    private final int tag;
    private final byte[] logId;

    public Stint(int seat, PeerKey owner, long firstTick, Hash name) {
        this.seat = seat;
        this.owner = owner;
        this.firstTick = firstTick;
        tag = name.tag();
        // A verdict's hash covers its parent's, and so the match id.
        logId = Arrays.copyOf(Hash.of(name.bytes(), new byte[] {(byte) seat}).bytes(), ID_LENGTH);
    }

    public int seat() {
        return seat;
    }

    public long firstTick() {
        return firstTick;
    }

    public int tag() {
        return tag;
    }

    public PeerKey owner() {
        return owner;
    }

    /** Stands for the match, the seat and the stint in all that is hashed or signed. */
    public byte[] logId() {
        return logId;
    }
}
