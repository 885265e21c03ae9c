package dev.lightcone.net.internal.crypto;

import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import java.util.HashMap;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** Ed25519 by Bouncy Castle, which is many times faster than the JDK's. For one thread. */
public final class Ed25519Signer implements Signer {
    public static final int SECRET_BYTES = 32;

    private static final int CACHED_KEYS = 256;

    /** Decoding a key takes a square root, so it is done once. */
    private final Map<PeerKey, Ed25519.PublicPoint> points = new HashMap<>();

    private final byte[] secret;
    private final byte[] publicBytes = new byte[PeerKey.LENGTH];
    private final PeerKey key;

    public Ed25519Signer(byte[] secret) {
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
        Ed25519.sign(secret, 0, publicBytes, 0, message, 0, length, signature, 0);
    }

    @Override
    public boolean verify(PeerKey signer, byte[] message, int length, byte[] signature) {
        Ed25519.PublicPoint point = points.get(signer);
        if (point == null) {
            // Full validation refuses keys of small order, under which one signature fits any message.
            point = Ed25519.validatePublicKeyFullExport(signer.bytes(), 0);
            if (point == null) {
                return false;
            }
            if (points.size() == CACHED_KEYS) {
                points.clear();
            }
            points.put(signer, point);
        }
        return signature.length >= SIGNATURE_LENGTH && Ed25519.verify(signature, 0, point, message, 0, length);
    }
}
