package dev.lightcone.internal.log;

import dev.lightcone.internal.roster.Stint;
import dev.lightcone.internal.wire.Sha256;
import dev.lightcone.internal.wire.Wire;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Computes commitments: SHA-256 over the log id, the tick, a secret salt and the action. */
public final class Commitments {
    public static final int SALT_LENGTH = 16;

    // With up to 15 bytes of action (8 of input), all fits one block of SHA-256.
    private static final int SALT_OFFSET = Stint.ID_LENGTH + Long.BYTES;
    private static final int PREFIX_LENGTH = SALT_OFFSET + SALT_LENGTH;

    /** Up to this length an action is copied behind the rest, which costs less than a second call of the digest. */
    private static final int MOST_JOINED_BYTES = 64;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final Sha256 sha256 = new Sha256();
    private final byte[] input = new byte[PREFIX_LENGTH + MOST_JOINED_BYTES];
    private final byte[] hash = new byte[Wire.HASH_LENGTH];

    public Commitments(Stint stint) {
        System.arraycopy(stint.logId(), 0, input, 0, Stint.ID_LENGTH);
    }

    /** Returns the commitment, in an array that is valid until the next call. */
    public byte[] of(long tick, byte[] salt, int saltOffset, byte[] action, int offset, int length) {
        LONGS.set(input, Stint.ID_LENGTH, tick);
        System.arraycopy(salt, saltOffset, input, SALT_OFFSET, SALT_LENGTH);
        int joined = Math.min(length, MOST_JOINED_BYTES);
        System.arraycopy(action, offset, input, PREFIX_LENGTH, joined);
        sha256.add(input, 0, PREFIX_LENGTH + joined)
                .add(action, offset + joined, length - joined)
                .finish(hash);
        return hash;
    }
}
