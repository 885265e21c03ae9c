package dev.lightcone.internal.link;

/** Signs with this peer's identity key, and checks the signatures of others. */
public interface Signer {
    int SIGNATURE_LENGTH = 64;

    PeerKey key();

    /** Writes the signature of the first {@code length} bytes of {@code message}. */
    void sign(byte[] message, int length, byte[] signature);

    /** Returns false, and never throws, for a wrong signature or a malformed key. */
    boolean verify(PeerKey signer, byte[] message, int length, byte[] signature);
}
