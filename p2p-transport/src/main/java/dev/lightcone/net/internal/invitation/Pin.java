package dev.lightcone.net.internal.invitation;

import dev.lightcone.internal.link.PeerKey;
import java.util.Arrays;
import java.util.HexFormat;
import org.bouncycastle.crypto.digests.SHA256Digest;

/** The first 96 bits of an identity key's SHA-256: enough that nobody can make another key to fit. */
public record Pin(String hex) {
    public static final int LENGTH = 12;

    public static Pin of(PeerKey key) {
        SHA256Digest digest = new SHA256Digest();
        digest.update(key.bytes(), 0, PeerKey.LENGTH);
        byte[] hash = new byte[digest.getDigestSize()];
        digest.doFinal(hash, 0);
        return ofBytes(Arrays.copyOf(hash, LENGTH));
    }

    public static Pin ofBytes(byte[] bytes) {
        return new Pin(HexFormat.of().formatHex(bytes));
    }

    public byte[] bytes() {
        return HexFormat.of().parseHex(hex);
    }

    public boolean fits(PeerKey key) {
        return equals(of(key));
    }
}
