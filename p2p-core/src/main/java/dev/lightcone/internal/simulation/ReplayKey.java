package dev.lightcone.internal.simulation;

import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.spec.NamedParameterSpec;
import java.util.Arrays;

/** A real Ed25519 key that follows from a simulation's dice, so that a simulated referee's replays open anywhere. */
final class ReplayKey {
    private final KeyPair pair;

    ReplayKey(byte[] seed) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("Ed25519");
            generator.initialize(NamedParameterSpec.ED25519, new Loaded(seed));
            pair = generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("a simulated referee needs Ed25519; add the module jdk.crypto.ec", e);
        }
    }

    PeerKey key() {
        byte[] encoded = pair.getPublic().getEncoded();
        return new PeerKey(Arrays.copyOfRange(encoded, encoded.length - PeerKey.LENGTH, encoded.length));
    }

    void sign(byte[] message, int length, byte[] signature) {
        try {
            Signature signer = Signature.getInstance("Ed25519");
            signer.initSign(pair.getPrivate());
            signer.update(message, 0, length);
            signer.sign(signature, 0, Signer.SIGNATURE_LENGTH);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The JDK derives a public key only from bytes that it has drawn itself. */
    private static final class Loaded extends SecureRandom {
        private static final long serialVersionUID = 1;

        private final byte[] seed;

        Loaded(byte[] seed) {
            this.seed = seed;
        }

        @Override
        public void nextBytes(byte[] bytes) {
            System.arraycopy(seed, 0, bytes, 0, bytes.length);
        }
    }
}
