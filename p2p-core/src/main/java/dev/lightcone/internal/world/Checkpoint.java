package dev.lightcone.internal.world;

import dev.lightcone.internal.wire.Sha256;
import java.io.IOException;

/**
 * A world's saved state at a settled tick, and its hash, which is computed in pieces or when it is first needed.
 * Reusable: once grown, capturing allocates nothing.
 */
public final class Checkpoint {
    public static final int HASH_BYTES = 32;

    private final StateBuffer state;
    private final Sha256 sha256 = new Sha256();
    private final byte[] hash = new byte[HASH_BYTES];
    private long tick;
    private int hashedBytes;
    private boolean isHashed;

    public Checkpoint() {
        this(new StateBuffer());
    }

    private Checkpoint(StateBuffer state) {
        this.state = state;
    }

    /** Takes over untrusted bytes, without copying them. */
    public static Checkpoint of(long tick, byte[] bytes) {
        Checkpoint checkpoint = new Checkpoint(new StateBuffer(bytes));
        checkpoint.tick = tick;
        return checkpoint;
    }

    /** Replaces the content with the world's settled state. A failing or oversized save is a {@link GameFault}. */
    public void capture(World<?> world) {
        state.clear();
        sha256.reset();
        hashedBytes = 0;
        isHashed = false;
        try {
            world.save(state);
        } catch (IOException e) {
            throw new GameFault(world.settledTick(), GameFault.NO_ACTOR, "save", e);
        }
        tick = world.settledTick();
    }

    /** Loads this state into a fresh world. */
    public void restore(World<?> world) throws IOException {
        StateReader in = state.input();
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

    /** Returns whether the world has ended in this state. */
    public boolean isLastOf(World<?> world) {
        return world.isOver() && world.settledTick() == tick;
    }

    /** Returns the SHA-256 of the state, valid until the next capture. */
    public byte[] hash() {
        hashMore(length());
        return hash;
    }

    /** Hashes up to so many more bytes, and returns whether that has completed the hash. */
    public boolean hashMore(long mostBytes) {
        if (!isHashed) {
            int count = (int) Math.min(mostBytes, length() - hashedBytes);
            sha256.add(array(), hashedBytes, count);
            hashedBytes += count;
            isHashed = hashedBytes == length();
            if (isHashed) {
                sha256.finish(hash);
            }
        }
        return isHashed;
    }

    /** Makes room for a state of this length, so that its capture needn't. */
    public void reserve(int stateBytes) {
        state.reserve(stateBytes);
    }

    /** Returns an array that starts with the state, valid until the next capture. */
    public byte[] array() {
        return state.array();
    }

    public int length() {
        return state.length();
    }
}
