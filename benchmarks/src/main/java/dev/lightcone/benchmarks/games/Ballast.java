package dev.lightcone.benchmarks.games;

import dev.lightcone.Game;
import dev.lightcone.Turn;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.SplittableRandom;

/** A {@link Tally} with a large state that never changes, so all peers may share the array. A load checks every byte. */
public final class Ballast implements Game {
    private static final int UNIT_BYTES = 32;
    private static final int PAGE_BYTES = 1 << 16;

    private final Tally tally = new Tally();
    private final byte[] bytes;

    public Ballast(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Returns bytes that can't be compressed. */
    public static byte[] noise(int length) {
        byte[] bytes = new byte[length];
        new SplittableRandom(1).nextBytes(bytes);
        return bytes;
    }

    /** Returns rows of small numbers, as an army would save them: id, owner, kind, place, health, order and target. */
    public static byte[] units(int length) {
        SplittableRandom random = new SplittableRandom(1);
        ByteBuffer rows = ByteBuffer.allocate(length);
        for (int id = 0; rows.remaining() >= UNIT_BYTES; id++) {
            boolean isFighting = random.nextInt(8) == 0;
            rows.putInt(id).putInt(id / 1000 % 8).putInt(random.nextInt(6));
            rows.putInt(random.nextInt(4096)).putInt(random.nextInt(4096));
            rows.putInt(isFighting ? random.nextInt(100) : 100).putInt(isFighting ? 2 : 0);
            rows.putInt(isFighting ? random.nextInt(id + 1) : -1);
        }
        return rows.array();
    }

    @Override
    public void step(Turn turn) {
        tally.step(turn);
    }

    @Override
    public void save(DataOutput out) throws IOException {
        tally.save(out);
        out.write(bytes);
    }

    @Override
    public void load(DataInput in) throws IOException {
        tally.load(in);
        byte[] page = new byte[PAGE_BYTES];
        for (int at = 0; at < bytes.length; at += PAGE_BYTES) {
            int length = Math.min(PAGE_BYTES, bytes.length - at);
            in.readFully(page, 0, length);
            if (!Arrays.equals(page, 0, length, bytes, at, at + length)) {
                throw new IOException("the state differs after byte " + at);
            }
        }
    }
}
