package dev.lightcone.internal.log;

import dev.lightcone.internal.wire.Sha256;
import dev.lightcone.internal.wire.Wire;

/**
 * Derives a salt from the one that is revealed after it, as in Lamport's one-time passwords. A revealed salt so gives
 * away those before it, and nothing of those to come. Bit 0 says that a salt is derived.
 */
final class SaltChain {
    private final Sha256 sha256 = new Sha256();
    private final byte[] hash = new byte[Wire.HASH_LENGTH];

    static boolean isDerived(byte[] salt, int offset) {
        return (salt[offset] & 1) != 0;
    }

    static void markUnderived(byte[] salt, int offset) {
        salt[offset] &= ~1;
    }

    void derive(byte[] bytes, int laterOffset, int offset) {
        sha256.add(bytes, laterOffset, Commitments.SALT_LENGTH).finish(hash);
        hash[0] |= 1;
        System.arraycopy(hash, 0, bytes, offset, Commitments.SALT_LENGTH);
    }
}
