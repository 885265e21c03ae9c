package dev.lightcone.replay;

import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.Signature;
import java.util.Arrays;

/** Signs with real Ed25519, by a key that follows from a seed. */
public final class JdkSigner implements Signer {
    private final KeyPair keys;

    public JdkSigner(long seed) {
        try {
            SecureRandom random = SecureRandom.getInstance("SHA1PRNG");
            random.setSeed(seed);
            KeyPairGenerator generator = KeyPairGenerator.getInstance("Ed25519");
            generator.initialize(255, random);
            keys = generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public PeerKey key() {
        byte[] encoded = keys.getPublic().getEncoded();
        return new PeerKey(Arrays.copyOfRange(encoded, encoded.length - PeerKey.LENGTH, encoded.length));
    }

    @Override
    public void sign(byte[] message, int length, byte[] signature) {
        try {
            Signature signer = Signature.getInstance("Ed25519");
            signer.initSign(keys.getPrivate());
            signer.update(message, 0, length);
            signer.sign(signature, 0, signature.length);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public boolean verify(PeerKey signer, byte[] message, int length, byte[] signature) {
        throw new UnsupportedOperationException("a recorder only signs");
    }
}
