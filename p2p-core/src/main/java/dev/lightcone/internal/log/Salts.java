package dev.lightcone.internal.log;

import java.security.GeneralSecurityException;
import java.util.random.RandomGenerator;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Fresh secret salts: AES in counter mode under a random key, since {@code SecureRandom} allocates on each call. */
final class Salts {
    private static final int SALT = Commitments.SALT_LENGTH;
    private static final byte[] ZEROS = new byte[64 * SALT];

    private final byte[] pool = new byte[ZEROS.length];
    private final SaltChain chain = new SaltChain();
    private final Cipher cipher;
    private int used = pool.length;
    private boolean chains;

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

    /** Sets whether salts come in {@linkplain SaltChain chains}, at a hash each. A chain that has begun is used up. */
    void setChained(boolean isChained) {
        chains = isChained;
    }

    /** Gives the salt of the next Reveal. */
    void next(byte[] salt, int offset) {
        if (used == pool.length) {
            refill();
        }
        System.arraycopy(pool, used, salt, offset, SALT);
        used += SALT;
    }

    /** Gives a salt outside any chain: a long action's is drawn before those of earlier ticks. */
    void nextAlone(byte[] salt) {
        draw(salt, SALT);
    }

    private void refill() {
        draw(pool, pool.length);
        used = 0;
        for (int last = pool.length - SALT, offset = last; offset >= 0; offset -= SALT) {
            if (chains && offset < last) {
                chain.derive(pool, offset + SALT, offset);
            } else {
                SaltChain.markUnderived(pool, offset);
            }
        }
    }

    private void draw(byte[] out, int length) {
        try {
            cipher.update(ZEROS, 0, length, out, 0);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("the output is as long as the input", e);
        }
    }
}
