package dev.lightcone.internal.simulation.oracle;

import java.nio.ByteBuffer;

/** A running hash in which order counts. */
final class Mix {
    private Mix() {}

    static long of(long hash, long word) {
        long mixed = (hash + word + 1) * 0xD6E8FEB86659FD93L;
        return mixed ^ (mixed >>> 32);
    }

    static long of(long hash, ByteBuffer bytes) {
        long mixed = of(hash, bytes.remaining());
        int i = bytes.position();
        for (; i + Long.BYTES <= bytes.limit(); i += Long.BYTES) {
            mixed = of(mixed, bytes.getLong(i));
        }
        for (; i < bytes.limit(); i++) {
            mixed = of(mixed, bytes.get(i));
        }
        return mixed;
    }

    static ByteBuffer bytes(long hash) {
        return ByteBuffer.allocate(Long.BYTES).putLong(0, hash);
    }
}
