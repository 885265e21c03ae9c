package dev.lightcone.net.internal.crypto;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.southernstorm.noise.protocol.DHState;
import com.southernstorm.noise.protocol.Noise;
import dev.lightcone.internal.codecs.transport.CredentialDecoder;
import dev.lightcone.internal.codecs.transport.CredentialEncoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import java.nio.ByteBuffer;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * How this process proves its identity in a handshake: a static Noise key, made for this run and signed by the identity
 * key.
 */
public final class Credentials {
    private static final byte[] DOMAIN = "lightcone noise static key\0".getBytes(US_ASCII);

    private final Signer signer;
    private final DHState staticKey;
    private final byte[] signature = new byte[Signer.SIGNATURE_LENGTH];

    public Credentials(Signer signer) {
        this.signer = signer;
        try {
            this.staticKey = Noise.createDH("25519");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
        staticKey.generateKeyPair();
        byte[] statement = statement(staticKey);
        signer.sign(statement, statement.length, signature);
    }

    public PeerKey key() {
        return signer.key();
    }

    /** Returns what others know as this process's {@link Session.Partner#run}. */
    public long run() {
        return runOf(statement(staticKey));
    }

    DHState staticKey() {
        return staticKey;
    }

    byte[] present(int sessionId) {
        byte[] credential = new byte[CredentialEncoder.BLOCK_LENGTH];
        new CredentialEncoder()
                .wrap(new UnsafeBuffer(credential), 0)
                .putIdentityKey(key().bytes(), 0, PeerKey.LENGTH)
                .putSignature(signature, 0, signature.length)
                .sessionId(sessionId);
        return credential;
    }

    /** Returns who presented a credential, or null unless that identity vouches for the static key. */
    Session.@Nullable Partner check(byte[] credential, DHState theirStaticKey) {
        CredentialDecoder decoder = new CredentialDecoder()
                .wrap(
                        new UnsafeBuffer(credential),
                        0,
                        CredentialDecoder.BLOCK_LENGTH,
                        CredentialDecoder.SCHEMA_VERSION);
        byte[] keyBytes = new byte[PeerKey.LENGTH];
        byte[] theirSignature = new byte[Signer.SIGNATURE_LENGTH];
        decoder.getIdentityKey(keyBytes, 0, keyBytes.length);
        decoder.getSignature(theirSignature, 0, theirSignature.length);
        PeerKey key = new PeerKey(keyBytes);
        byte[] statement = statement(theirStaticKey);
        return signer.verify(key, statement, statement.length, theirSignature)
                ? new Session.Partner(key, runOf(statement), decoder.sessionId())
                : null;
    }

    private static long runOf(byte[] statement) {
        return ByteBuffer.wrap(statement).getLong(DOMAIN.length);
    }

    private static byte[] statement(DHState staticKey) {
        byte[] statement = Arrays.copyOf(DOMAIN, DOMAIN.length + staticKey.getPublicKeyLength());
        staticKey.getPublicKey(statement, DOMAIN.length);
        return statement;
    }
}
