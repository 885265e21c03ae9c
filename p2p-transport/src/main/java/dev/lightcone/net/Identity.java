package dev.lightcone.net;

import dev.lightcone.LightconeException;
import dev.lightcone.internal.JvmFlag;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.net.internal.IdentityFile;
import dev.lightcone.net.internal.crypto.Ed25519Signer;
import java.nio.file.Path;
import java.security.SecureRandom;

/**
 * The key pair that owns a seat. A peer that restarts with the same identity gets its seat back, from any address.
 *
 * <p>Immutable, and safe to share between threads. Each player of a match needs their own.
 */
public final class Identity {
    private final byte[] secret;
    private final PeerKey key;

    private Identity(byte[] secret) {
        this.secret = secret;
        this.key = new Ed25519Signer(secret).key();
    }

    /** Returns a new identity, which lasts only as long as this object. */
    public static Identity generate() {
        return new Identity(Ed25519Signer.newSecret(new SecureRandom()));
    }

    /**
     * Reads an identity file, or creates it and its folder. The file is a secret: where the system allows, only its
     * owner may read it. An existing file is never changed.
     *
     * @throws LightconeException if the file can't be read or created, or is damaged, foreign or from a newer release
     */
    public static Identity loadOrCreate(Path file) {
        JvmFlag.require();
        return new Identity(IdentityFile.loadOrCreate(file, new SecureRandom()));
    }

    /** Returns what the other players see as {@link dev.lightcone.SeatStatus#fingerprint()}. */
    public String fingerprint() {
        return key.fingerprint();
    }

    byte[] secret() {
        return secret;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Identity that && key.equals(that.key);
    }

    @Override
    public int hashCode() {
        return key.hashCode();
    }

    /** Returns a short fingerprint of the public key, which is safe to show. */
    @Override
    public String toString() {
        return key.toString();
    }
}
