package dev.lightcone.internal.link;

import java.util.Arrays;
import java.util.HexFormat;

/** A peer's public identity key, which owns its seat and names it on the network. */
public final class PeerKey {
    public static final int LENGTH = 32;

    /** Stands for no key on the wire. */
    public static final PeerKey NOBODY = new PeerKey(new byte[LENGTH]);

    private final byte[] bytes;

    public PeerKey(byte[] bytes) {
        if (bytes.length != LENGTH) {
            throw new IllegalArgumentException("a key has " + LENGTH + " bytes, not " + bytes.length);
        }
        this.bytes = bytes.clone();
    }

    public byte[] bytes() {
        return bytes.clone();
    }

    /** Returns enough of the key that nobody can find another like it. */
    public String fingerprint() {
        return HexFormat.of().formatHex(bytes, 0, LENGTH / 2);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof PeerKey that && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
        return HexFormat.of().formatHex(bytes, 0, 4);
    }
}
