package dev.lightcone.internal.world;

import dev.lightcone.internal.Limits;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;

/** A state being saved: the bytes that a {@link DataOutputStream} would write, put straight into a reusable array. */
final class StateBuffer extends OutputStream implements DataOutput {
    static final VarHandle SHORTS = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private final DataOutputStream text = new DataOutputStream(this);
    private final int mostBytes;
    private byte[] bytes;
    private int length;
    private boolean hasOverflowed;

    StateBuffer() {
        this(Limits.STATE_BYTES);
    }

    StateBuffer(int mostBytes) {
        this.mostBytes = mostBytes;
        bytes = new byte[256];
    }

    StateBuffer(byte[] content) {
        mostBytes = Limits.STATE_BYTES;
        bytes = content;
        length = content.length;
    }

    StateReader input() {
        return new StateReader(bytes, length);
    }

    byte[] array() {
        return bytes;
    }

    int length() {
        return length;
    }

    /** Returns whether a write has been refused since the last {@link #clear}, whatever became of its exception. */
    boolean hasOverflowed() {
        return hasOverflowed;
    }

    void clear() {
        length = 0;
        hasOverflowed = false;
    }

    /** Grows, if it must, to hold a state of this length and a little more. */
    void reserve(int stateBytes) {
        if (bytes.length < stateBytes) {
            bytes = Arrays.copyOf(bytes, Math.min(mostBytes, stateBytes + stateBytes / 8));
        }
    }

    @Override
    public void write(int value) throws IOException {
        int index = claim(Byte.BYTES);
        bytes[index] = (byte) value;
    }

    @Override
    public void write(byte[] source, int offset, int count) throws IOException {
        Objects.checkFromIndexSize(offset, count, source.length);
        int index = claim(count);
        System.arraycopy(source, offset, bytes, index, count);
    }

    @Override
    public void writeBoolean(boolean value) throws IOException {
        write(value ? 1 : 0);
    }

    @Override
    public void writeByte(int value) throws IOException {
        write(value);
    }

    @Override
    public void writeShort(int value) throws IOException {
        int index = claim(Short.BYTES);
        SHORTS.set(bytes, index, (short) value);
    }

    @Override
    public void writeChar(int value) throws IOException {
        writeShort(value);
    }

    @Override
    public void writeInt(int value) throws IOException {
        int index = claim(Integer.BYTES);
        INTS.set(bytes, index, value);
    }

    @Override
    public void writeLong(long value) throws IOException {
        int index = claim(Long.BYTES);
        LONGS.set(bytes, index, value);
    }

    @Override
    public void writeFloat(float value) throws IOException {
        writeInt(Float.floatToIntBits(value));
    }

    @Override
    public void writeDouble(double value) throws IOException {
        writeLong(Double.doubleToLongBits(value));
    }

    @Override
    public void writeBytes(String value) throws IOException {
        text.writeBytes(value);
    }

    @Override
    public void writeChars(String value) throws IOException {
        text.writeChars(value);
    }

    @Override
    public void writeUTF(String value) throws IOException {
        text.writeUTF(value);
    }

    /** Returns the index of so many more bytes. It may replace the array. */
    private int claim(int count) throws IOException {
        int index = length;
        if (count > bytes.length - index) {
            grow(count);
        }
        length = index + count;
        return index;
    }

    private void grow(int count) throws IOException {
        if (count > mostBytes - length) {
            hasOverflowed = true;
            throw new IOException("a state may have up to " + mostBytes + " bytes");
        }
        bytes = Arrays.copyOf(bytes, Math.min(mostBytes, Math.max(length + count, 2 * bytes.length)));
    }
}
