package dev.lightcone.net.internal.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lightcone.internal.codecs.transport.RetryEncoder;
import java.security.MessageDigest;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.macs.HMac;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.bouncycastle.crypto.params.KeyParameter;

/** A password stretched with one match's salt. Immutable. */
final class PasswordKey {
    static final int SALT_BYTES = RetryEncoder.saltLength();
    static final int PROOF_BYTES = 16;

    /** Short enough for an invitation to carry. */
    static final int SECRET_BYTES = 16;

    /** The key of a match without a password, which anyone knows. */
    static final PasswordKey NONE = new PasswordKey(new byte[SALT_BYTES], new byte[SECRET_BYTES]);

    private final byte[] salt;
    private final byte[] secret;

    private PasswordKey(byte[] salt, byte[] secret) {
        this.salt = salt;
        this.secret = secret;
    }

    /** Stretches a password with Argon2id: 19 MiB and two passes, which takes some tenths of a second. */
    static PasswordKey stretch(String text, byte[] salt) {
        Argon2BytesGenerator argon2 = new Argon2BytesGenerator();
        argon2.init(new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                .withVersion(Argon2Parameters.ARGON2_VERSION_13)
                .withMemoryAsKB(19 * 1024)
                .withIterations(2)
                .withParallelism(1)
                .withSalt(salt)
                .build());
        byte[] secret = new byte[SECRET_BYTES];
        // Systems differ in whether a typed accent is one character or two.
        argon2.generateBytes(Normalizer.normalize(text, Normalizer.Form.NFC).getBytes(UTF_8), secret);
        return new PasswordKey(salt, secret);
    }

    /** Returns a key that nobody else has, for a guest that has yet to learn the salt. */
    static PasswordKey unshared(RandomGenerator entropy) {
        byte[] secret = new byte[SECRET_BYTES];
        entropy.nextBytes(secret);
        return new PasswordKey(NONE.salt, secret);
    }

    /** Returns a key that came whole, without its password or its salt. */
    static PasswordKey of(byte[] secret) {
        return new PasswordKey(NONE.salt, secret.clone());
    }

    PasswordKey withSalt(byte[] other) {
        return new PasswordKey(other.clone(), secret);
    }

    byte[] secret() {
        return secret.clone();
    }

    byte[] salt() {
        return salt.clone();
    }

    boolean hasSalt(byte[] other) {
        return Arrays.equals(salt, other);
    }

    /** Vouches for a statement with a shortened HMAC-SHA256. */
    byte[] prove(byte[] statement) {
        return Arrays.copyOf(derive(statement), PROOF_BYTES);
    }

    /** Returns a statement's whole HMAC-SHA256. */
    byte[] derive(byte[] statement) {
        HMac mac = new HMac(new SHA256Digest());
        mac.init(new KeyParameter(secret));
        mac.update(statement, 0, statement.length);
        byte[] tag = new byte[mac.getMacSize()];
        mac.doFinal(tag, 0);
        return tag;
    }

    boolean verify(byte[] statement, byte[] proof) {
        return MessageDigest.isEqual(prove(statement), proof);
    }
}
