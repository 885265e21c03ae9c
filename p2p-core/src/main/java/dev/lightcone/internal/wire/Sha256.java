package dev.lightcone.internal.wire;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;

/** A reusable SHA-256 that allocates nothing. */
public final class Sha256 {
    private final MessageDigest digest;

    public Sha256() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java platform has SHA-256", e);
        }
    }

    public Sha256 add(byte[] bytes, int offset, int length) {
        digest.update(bytes, offset, length);
        return this;
    }

    /** Forgets what was added since the last hash. */
    public void reset() {
        digest.reset();
    }

    public void finish(byte[] hash) {
        try {
            digest.digest(hash, 0, Wire.HASH_LENGTH);
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException("no room for a hash", e);
        }
    }
}
