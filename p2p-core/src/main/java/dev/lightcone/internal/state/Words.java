package dev.lightcone.internal.state;

import dev.lightcone.internal.Varints;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;

/** An object's state as a row of numbers: what is saved, hashed, copied and dumped. Reused, and so free of allocation. */
public final class Words {
    private static final long HASH_FACTOR = 0xD6E8FEB86659FD93L;

    private long[] words = new long[32];
    private int count;
    private int taken;

    public Words clear() {
        count = 0;
        return rewind();
    }

    public Words rewind() {
        taken = 0;
        return this;
    }

    public int count() {
        return count;
    }

    public Words add(long word) {
        if (count == words.length) {
            words = Arrays.copyOf(words, 2 * count);
        }
        words[count++] = word;
        return this;
    }

    public long take() {
        return words[Objects.checkIndex(taken++, count)];
    }

    public long hash() {
        long hash = count;
        for (int i = 0; i < count; i++) {
            hash = (hash + words[i]) * HASH_FACTOR;
            hash ^= hash >>> 32;
        }
        return hash;
    }

    public void save(DataOutput out, Varints scratch) throws IOException {
        for (int i = 0; i < count; i++) {
            scratch.add(words[i]);
        }
        scratch.flush(out);
    }

    /** Replaces each word by a saved one. */
    public Words load(DataInput in) throws IOException {
        for (int i = 0; i < count; i++) {
            words[i] = Varints.read(in);
        }
        return rewind();
    }
}
