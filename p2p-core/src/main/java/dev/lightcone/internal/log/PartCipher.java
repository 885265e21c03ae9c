package dev.lightcone.internal.log;

import java.security.GeneralSecurityException;
import java.util.Objects;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Hides a long action's commands under its salt, so that they may travel before the reveal rule lets anyone read them.
 * Each salt is a fresh key, so the counter can always start at zero. The commitment is what vouches for the content.
 */
final class PartCipher {
    private static final IvParameterSpec ZERO = new IvParameterSpec(new byte[16]);

    private @Nullable Cipher cipher;

    void start(byte[] salt, int offset) {
        try {
            cipher = cipher != null ? cipher : Cipher.getInstance("AES/CTR/NoPadding");
            cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(salt, offset, Commitments.SALT_LENGTH, "AES"), ZERO);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java platform lacks AES/CTR", e);
        }
    }

    /** Hides the next bytes, or shows them if they were hidden. */
    void apply(byte[] source, int offset, int length, byte[] target, int targetOffset) {
        try {
            Objects.requireNonNull(cipher).update(source, offset, length, target, targetOffset);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("the target is as long as the source", e);
        }
    }
}
