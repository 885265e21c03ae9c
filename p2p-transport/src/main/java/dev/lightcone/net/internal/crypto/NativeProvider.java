package dev.lightcone.net.internal.crypto;

import static java.lang.System.Logger.Level.DEBUG;

import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.PublicKey;
import java.security.Signature;
import java.util.Arrays;
import java.util.HexFormat;
import org.bouncycastle.math.ec.rfc8032.Ed25519;
import org.jspecify.annotations.Nullable;

/**
 * The Ed25519 of an optional security provider. This is an instance of our own, which is never registered, so the game's
 * other cryptography stays as it was.
 */
final class NativeProvider {
    private static final String ALGORITHM = "Ed25519";

    /** What precedes the raw keys in the encodings of RFC 8410. */
    private static final byte[] X509_PREFIX = HexFormat.of().parseHex("302a300506032b6570032100");

    private static final byte[] PKCS8_PREFIX = HexFormat.of().parseHex("302e020100300506032b657004220420");

    private final Provider provider;

    private NativeProvider(Provider provider) {
        this.provider = provider;
    }

    /** Returns null if the class is missing, can't load on this platform, or doesn't sign as Bouncy Castle does. */
    static @Nullable NativeProvider load(String className) {
        try {
            NativeProvider loaded = new NativeProvider(Class.forName(className)
                    .asSubclass(Provider.class)
                    .getConstructor()
                    .newInstance());
            loaded.test();
            log().log(DEBUG, "Signing with " + className);
            return loaded;
        } catch (ClassNotFoundException e) {
            return null;
        } catch (ReflectiveOperationException | GeneralSecurityException | RuntimeException | LinkageError e) {
            log().log(DEBUG, "Can't sign with " + className, e);
            return null;
        }
    }

    Signature signerOf(byte[] secret) throws GeneralSecurityException {
        Signature signer = Signature.getInstance(ALGORITHM, provider);
        signer.initSign(new EncodedKey("PKCS#8", PKCS8_PREFIX, secret));
        return signer;
    }

    Signature verifierOf(byte[] publicKey) throws GeneralSecurityException {
        Signature verifier = Signature.getInstance(ALGORITHM, provider);
        verifier.initVerify(new EncodedKey("X.509", X509_PREFIX, publicKey));
        return verifier;
    }

    /** Takes two rounds, since signers and verifiers are used again without being initialised again. */
    private void test() throws GeneralSecurityException {
        byte[] secret = new byte[Ed25519.SECRET_KEY_SIZE];
        byte[] publicKey = new byte[Ed25519.PUBLIC_KEY_SIZE];
        byte[] expected = new byte[Ed25519.SIGNATURE_SIZE];
        Ed25519.generatePublicKey(secret, 0, publicKey, 0);
        Signature signer = signerOf(secret);
        Signature verifier = verifierOf(publicKey);
        for (byte[] message : new byte[][] {{1}, {2}}) {
            Ed25519.sign(secret, 0, publicKey, 0, message, 0, message.length, expected, 0);
            signer.update(message);
            verifier.update(secret);
            boolean acceptsAnother = verifier.verify(expected);
            verifier.update(message);
            if (!Arrays.equals(signer.sign(), expected) || acceptsAnother || !verifier.verify(expected)) {
                throw new GeneralSecurityException("its Ed25519 differs from Bouncy Castle's");
            }
        }
    }

    private static System.Logger log() {
        return System.getLogger("dev.lightcone");
    }

    /** Providers take any key by its encoding. Corretto offers no key factory, and a linked runtime may lack the JDK's. */
    private static final class EncodedKey implements PublicKey, PrivateKey {
        private static final long serialVersionUID = 1;

        private final String format;
        private final byte[] encoded;

        EncodedKey(String format, byte[] prefix, byte[] raw) {
            this.format = format;
            encoded = Arrays.copyOf(prefix, prefix.length + raw.length);
            System.arraycopy(raw, 0, encoded, prefix.length, raw.length);
        }

        @Override
        public String getAlgorithm() {
            return "EdDSA";
        }

        @Override
        public String getFormat() {
            return format;
        }

        @Override
        public byte[] getEncoded() {
            return encoded.clone();
        }
    }
}
