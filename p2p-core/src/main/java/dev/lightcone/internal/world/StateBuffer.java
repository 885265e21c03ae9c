package dev.lightcone.internal.world;

import dev.lightcone.internal.Limits;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** A saved state: a reusable array that grows up to {@link Limits#STATE_BYTES}. */
final class StateBuffer extends OutputStream {
    private final DataOutputStream output = new DataOutputStream(this);
    private byte[] bytes;
    private int length;

    StateBuffer() {
        bytes = new byte[256];
    }

    StateBuffer(byte[] content) {
        bytes = content;
        length = content.length;
    }

    DataOutput output() {
        return output;
    }

    DataInputStream input() {
        return new DataInputStream(new ByteArrayInputStream(bytes, 0, length));
    }

    byte[] array() {
        return bytes;
    }

    int length() {
        return length;
    }

    /** Clears it, and gives up its memory. */
    void release() {
        bytes = new byte[0];
        length = 0;
    }

    void clear() {
        length = 0;
    }

    @Override
    public void write(int value) throws IOException {
        makeRoom(1);
        bytes[length++] = (byte) value;
    }

    @Override
    public void write(byte[] source, int offset, int count) throws IOException {
        makeRoom(count);
        System.arraycopy(source, offset, bytes, length, count);
        length += count;
    }

    private void makeRoom(int count) throws IOException {
        if (count > bytes.length - length) {
            if (count > Limits.STATE_BYTES - length) {
                throw new IOException("a state may have up to " + Limits.STATE_BYTES + " bytes");
            }
            bytes = Arrays.copyOf(bytes, Math.min(Limits.STATE_BYTES, Math.max(length + count, 2 * bytes.length)));
        }
    }
}
