package dev.lightcone.internal.replay;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.lightcone.internal.link.PeerKey;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.HexFormat;

/** What the writer and the reader of a replay's signatures must agree on. */
final class Signing {
    /** Keeps a replay's signature from passing for anything else that the same key signs. */
    private static final byte[] DOMAIN = "lightcone replay\0".getBytes(US_ASCII);

    /** What precedes a raw Ed25519 key in X.509, which is how the JDK takes it. */
    private static final byte[] KEY_PREFIX = HexFormat.of().parseHex("302a300506032b6570032100");

    private Signing() {}

    static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java runtime has SHA-256", e);
        }
    }

    /** Returns what is signed for the bytes that a digest has taken so far. The digest can go on. */
    static byte[] statement(MessageDigest digest) {
        try {
            return joined(DOMAIN, ((MessageDigest) digest.clone()).digest());
        } catch (CloneNotSupportedException e) {
            throw new IllegalStateException("this Java runtime's SHA-256 can't be copied", e);
        }
    }

    /** Returns false for a wrong signature or a malformed key, and throws only if the runtime lacks Ed25519. */
    static boolean isTrue(PeerKey key, byte[] statement, byte[] signature) throws NoSuchAlgorithmException {
        KeyFactory keys = KeyFactory.getInstance("Ed25519");
        Signature verifier = Signature.getInstance("Ed25519");
        try {
            verifier.initVerify(keys.generatePublic(new X509EncodedKeySpec(joined(KEY_PREFIX, key.bytes()))));
            verifier.update(statement);
            return verifier.verify(signature);
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    private static byte[] joined(byte[] head, byte[] tail) {
        return ByteBuffer.allocate(head.length + tail.length)
                .put(head)
                .put(tail)
                .array();
    }
}
