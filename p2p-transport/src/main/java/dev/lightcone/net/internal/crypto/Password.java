package dev.lightcone.net.internal.crypto;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.Arrays;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;

/** A match's password as the pre-shared key of its handshakes. */
public final class Password {
    private static final int KEY_BYTES = 32;

    /** The key of a match without a password, which anyone knows. */
    public static final Password NONE = new Password(new byte[KEY_BYTES]);

    /** The same for all matches: a guest needs the key for its very first datagram. */
    private static final byte[] SALT = "lightcone password 1".getBytes(US_ASCII);

    private final byte[] key;

    private Password(byte[] key) {
        this.key = key;
    }

    /** Stretches a password with Argon2id: 19 MiB and two passes, which takes some tenths of a second. */
    public static Password of(String text) {
        Argon2BytesGenerator argon2 = new Argon2BytesGenerator();
        argon2.init(new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                .withVersion(Argon2Parameters.ARGON2_VERSION_13)
                .withMemoryAsKB(19 * 1024)
                .withIterations(2)
                .withParallelism(1)
                .withSalt(SALT)
                .build());
        byte[] key = new byte[KEY_BYTES];
        // Systems differ in whether a typed accent is one character or two.
        argon2.generateBytes(Normalizer.normalize(text, Normalizer.Form.NFC).getBytes(UTF_8), key);
        return new Password(key);
    }

    public boolean isSet() {
        return !Arrays.equals(key, NONE.key);
    }

    byte[] key() {
        return key;
    }
}
