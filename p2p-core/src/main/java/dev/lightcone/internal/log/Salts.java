package dev.lightcone.internal.log;

import java.security.GeneralSecurityException;
import java.util.random.RandomGenerator;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Fresh secret salts: AES in counter mode under a random key, since {@code SecureRandom} allocates on each call. */
final class Salts {
    private static final byte[] ZEROS = new byte[64 * Commitments.SALT_LENGTH];

    private final byte[] pool = new byte[ZEROS.length];
    private final Cipher cipher;
    private int used = pool.length;

    Salts(RandomGenerator entropy) {
        byte[] key = new byte[16];
        byte[] counter = new byte[16];
        entropy.nextBytes(key);
        entropy.nextBytes(counter);
        try {
            cipher = Cipher.getInstance("AES/CTR/NoPadding");
            cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new IvParameterSpec(counter));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java platform lacks AES/CTR", e);
        }
    }

    void next(byte[] salt, int offset) {
        if (used == pool.length) {
            refill();
        }
        System.arraycopy(pool, used, salt, offset, Commitments.SALT_LENGTH);
        used += Commitments.SALT_LENGTH;
    }

    private void refill() {
        try {
            cipher.update(ZEROS, 0, ZEROS.length, pool, 0);
            used = 0;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("the pool is as long as its input", e);
        }
    }
}
