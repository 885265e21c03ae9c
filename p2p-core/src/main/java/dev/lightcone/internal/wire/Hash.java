package dev.lightcone.internal.wire;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.Consumer;
import org.agrona.DirectBuffer;

/** A SHA-256 as a value. */
public final class Hash implements Comparable<Hash> {
    public static final Hash ZERO = new Hash(new byte[Wire.HASH_LENGTH]);

    private final byte[] bytes;

    public Hash(byte[] bytes) {
        this.bytes = bytes.clone();
    }

    /** Hashes the concatenation. */
    public static Hash of(byte[]... parts) {
        Sha256 sha256 = new Sha256();
        for (byte[] part : parts) {
            sha256.add(part, 0, part.length);
        }
        byte[] hash = new byte[Wire.HASH_LENGTH];
        sha256.finish(hash);
        return new Hash(hash);
    }

    /** Reads a field through its {@code wrap} method. */
    public static Hash read(Consumer<DirectBuffer> field) {
        return new Hash(Wire.bytes(field));
    }

    public byte[] bytes() {
        return bytes.clone();
    }

    public boolean matches(byte[] other) {
        return Arrays.equals(bytes, other);
    }

    /** Returns its short name, which is never 0. */
    public int tag() {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt() | 1;
    }

    @Override
    public int compareTo(Hash other) {
        return Arrays.compareUnsigned(bytes, other.bytes);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Hash that && matches(that.bytes);
    }

    @Override
    public int hashCode() {
        return tag();
    }

    @Override
    public String toString() {
        return HexFormat.of().formatHex(bytes);
    }
}
