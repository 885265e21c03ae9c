package dev.lightcone.net.internal.crypto;

import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import java.security.GeneralSecurityException;
import java.security.Signature;
import java.util.HashMap;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.bouncycastle.math.ec.rfc8032.Ed25519;
import org.jspecify.annotations.Nullable;

/**
 * Ed25519 as Bouncy Castle defines it, sped up by a native provider where there is one. For one thread.
 *
 * <p>Libraries differ on odd keys and signatures, and peers must not. So Bouncy Castle alone judges keys, and has the
 * last word on what a provider refuses. What a provider accepts under such a key has a canonical R and S and meets the
 * equation without the cofactor, so it meets Bouncy Castle's too.
 */
public final class Ed25519Signer implements Signer {
    public static final int SECRET_BYTES = 32;

    private static final int CACHED_KEYS = 256;

    /** Decoding a key takes a square root, so it is done once. */
    private final Map<PeerKey, Verifier> verifiers = new HashMap<>();

    private final @Nullable NativeProvider provider;
    private final byte[] secret;
    private final byte[] publicBytes = new byte[PeerKey.LENGTH];
    private final PeerKey key;
    private @Nullable Signature nativeSigner;

    public Ed25519Signer(byte[] secret) {
        this(secret, Ed25519Library.fastest());
    }

    public Ed25519Signer(byte[] secret, Ed25519Library library) {
        this(secret, library.provider());
        if (!library.isAvailable()) {
            throw new IllegalArgumentException(library + " is not on the class path, or not for this platform");
        }
    }

    Ed25519Signer(byte[] secret, @Nullable NativeProvider provider) {
        this.provider = provider;
        this.secret = secret.clone();
        Ed25519.generatePublicKey(secret, 0, publicBytes, 0);
        this.key = new PeerKey(publicBytes);
    }

    public static byte[] newSecret(RandomGenerator entropy) {
        byte[] secret = new byte[SECRET_BYTES];
        entropy.nextBytes(secret);
        return secret;
    }

    @Override
    public PeerKey key() {
        return key;
    }

    @Override
    public void sign(byte[] message, int length, byte[] signature) {
        if (provider == null || !signNatively(provider, message, length, signature)) {
            Ed25519.sign(secret, 0, publicBytes, 0, message, 0, length, signature, 0);
        }
    }

    @Override
    public boolean verify(PeerKey signer, byte[] message, int length, byte[] signature) {
        Verifier verifier = verifiers.get(signer);
        if (verifier == null) {
            // Full validation refuses keys of small order, under which one signature fits any message.
            Ed25519.PublicPoint point = Ed25519.validatePublicKeyFullExport(signer.bytes(), 0);
            if (point == null) {
                return false;
            }
            if (verifiers.size() == CACHED_KEYS) {
                verifiers.clear();
            }
            verifier = new Verifier(signer, point);
            verifiers.put(signer, verifier);
        }
        return signature.length >= SIGNATURE_LENGTH
                && ((provider != null && verifier.acceptsNatively(provider, message, length, signature))
                        || Ed25519.verify(signature, 0, verifier.point, message, 0, length));
    }

    private boolean signNatively(NativeProvider provider, byte[] message, int length, byte[] signature) {
        try {
            if (nativeSigner == null) {
                nativeSigner = provider.signerOf(secret);
            }
            nativeSigner.update(message, 0, length);
            System.arraycopy(nativeSigner.sign(), 0, signature, 0, SIGNATURE_LENGTH);
            return true;
        } catch (GeneralSecurityException | RuntimeException e) {
            nativeSigner = null; // It may still hold this message, and would put it before the next.
            return false;
        }
    }

    private static final class Verifier {
        private final PeerKey key;
        private final Ed25519.PublicPoint point;
        private @Nullable Signature nativeVerifier;

        Verifier(PeerKey key, Ed25519.PublicPoint point) {
            this.key = key;
            this.point = point;
        }

        boolean acceptsNatively(NativeProvider provider, byte[] message, int length, byte[] signature) {
            try {
                if (nativeVerifier == null) {
                    nativeVerifier = provider.verifierOf(key.bytes());
                }
                nativeVerifier.update(message, 0, length);
                return nativeVerifier.verify(signature);
            } catch (GeneralSecurityException | RuntimeException e) {
                nativeVerifier = null; // As with the signer.
                return false;
            }
        }
    }
}
