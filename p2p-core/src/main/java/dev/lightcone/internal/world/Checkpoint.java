package dev.lightcone.internal.world;

import java.io.DataInputStream;
import java.io.IOException;
import java.security.DigestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** A world's saved state at a settled tick, and its hash. Reusable: once grown, capturing allocates nothing. */
public final class Checkpoint {
    public static final int HASH_BYTES = 32;

    private final StateBuffer state;
    private final MessageDigest sha256;
    private final byte[] hash = new byte[HASH_BYTES];
    private long tick;

    public Checkpoint() {
        this(new StateBuffer());
    }

    private Checkpoint(StateBuffer state) {
        this.state = state;
        try {
            sha256 = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }

    /** Takes over untrusted bytes, without copying them. */
    public static Checkpoint of(long tick, byte[] bytes) {
        Checkpoint checkpoint = new Checkpoint(new StateBuffer(bytes));
        checkpoint.seal(tick);
        return checkpoint;
    }

    /** Replaces the content with the world's settled state. A failing or oversized save is a {@link GameFault}. */
    public void capture(World<?> world) {
        state.clear();
        try {
            world.save(state.output());
        } catch (IOException e) {
            throw new GameFault(world.settledTick(), GameFault.NO_ACTOR, "save", e);
        }
        seal(world.settledTick());
    }

    /** Loads this state into a fresh world. */
    public void restore(World<?> world) throws IOException {
        DataInputStream in = state.input();
        world.load(in);
        if (in.available() > 0) {
            throw new IOException("the game's load left " + in.available() + " bytes of the state unread");
        }
        if (world.settledTick() != tick) {
            throw new IOException("the state is of tick " + world.settledTick() + ", not " + tick);
        }
    }

    public long tick() {
        return tick;
    }

    /** Returns the SHA-256 of the state, valid until the next capture. */
    public byte[] hash() {
        return hash;
    }

    /** Returns an array that starts with the state, valid until the next capture. */
    public byte[] array() {
        return state.array();
    }

    public int length() {
        return state.length();
    }

    private void seal(long tick) {
        this.tick = tick;
        sha256.update(state.array(), 0, state.length());
        try {
            sha256.digest(hash, 0, HASH_BYTES);
        } catch (DigestException e) {
            throw new IllegalStateException("SHA-256 has " + HASH_BYTES + " bytes", e);
        }
    }
}
