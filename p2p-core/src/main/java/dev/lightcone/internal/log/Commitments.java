package dev.lightcone.internal.log;

import dev.lightcone.internal.roster.Stint;
import dev.lightcone.internal.wire.Sha256;
import dev.lightcone.internal.wire.Wire;
import java.nio.ByteOrder;
import org.agrona.concurrent.UnsafeBuffer;

/** Computes commitments: SHA-256 over the log id, the tick, a secret salt and the action. */
public final class Commitments {
    public static final int SALT_LENGTH = 16;

    // With up to 15 bytes of action (8 of input), all fits one block of SHA-256.
    private static final int SALT_OFFSET = Stint.ID_LENGTH + Long.BYTES;
    private static final int PREFIX_LENGTH = SALT_OFFSET + SALT_LENGTH;

    private final Sha256 sha256 = new Sha256();
    private final byte[] prefix = new byte[PREFIX_LENGTH];
    private final UnsafeBuffer prefixBuffer = new UnsafeBuffer(prefix);
    private final byte[] hash = new byte[Wire.HASH_LENGTH];

    public Commitments(Stint stint) {
        prefixBuffer.putBytes(0, stint.logId());
    }

    /** Returns the commitment, in an array that is valid until the next call. */
    public byte[] of(long tick, byte[] salt, int saltOffset, byte[] action, int offset, int length) {
        prefixBuffer.putLong(Stint.ID_LENGTH, tick, ByteOrder.LITTLE_ENDIAN);
        System.arraycopy(salt, saltOffset, prefix, SALT_OFFSET, SALT_LENGTH);
        sha256.add(prefix, 0, PREFIX_LENGTH).add(action, offset, length).finish(hash);
        return hash;
    }
}
