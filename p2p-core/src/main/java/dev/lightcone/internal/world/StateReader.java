package dev.lightcone.internal.world;

import java.io.DataInput;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A state being loaded: it reads as a {@link DataInputStream} would, but straight from the array. */
final class StateReader extends InputStream implements DataInput {
    private final byte[] bytes;
    private final int length;
    private int position;

    StateReader(byte[] bytes, int length) {
        this.bytes = bytes;
        this.length = length;
    }

    @Override
    public int available() {
        return length - position;
    }

    @Override
    public int read() {
        return position < length ? Byte.toUnsignedInt(bytes[position++]) : -1;
    }

    @Override
    public int read(byte[] target, int offset, int count) throws EOFException {
        int taken = Math.min(count, available());
        readFully(target, offset, taken);
        return taken == 0 && count > 0 ? -1 : taken;
    }

    @Override
    public void readFully(byte[] target) throws EOFException {
        readFully(target, 0, target.length);
    }

    @Override
    public void readFully(byte[] target, int offset, int count) throws EOFException {
        Objects.checkFromIndexSize(offset, count, target.length);
        System.arraycopy(bytes, take(count), target, offset, count);
    }

    @Override
    public int skipBytes(int count) {
        int skipped = Math.max(0, Math.min(count, available()));
        position += skipped;
        return skipped;
    }

    @Override
    public boolean readBoolean() throws EOFException {
        return readByte() != 0;
    }

    @Override
    public byte readByte() throws EOFException {
        return bytes[take(Byte.BYTES)];
    }

    @Override
    public int readUnsignedByte() throws EOFException {
        return Byte.toUnsignedInt(readByte());
    }

    @Override
    public short readShort() throws EOFException {
        return (short) StateBuffer.SHORTS.get(bytes, take(Short.BYTES));
    }

    @Override
    public int readUnsignedShort() throws EOFException {
        return Short.toUnsignedInt(readShort());
    }

    @Override
    public char readChar() throws EOFException {
        return (char) readShort();
    }

    @Override
    public int readInt() throws EOFException {
        return (int) StateBuffer.INTS.get(bytes, take(Integer.BYTES));
    }

    @Override
    public long readLong() throws EOFException {
        return (long) StateBuffer.LONGS.get(bytes, take(Long.BYTES));
    }

    @Override
    public float readFloat() throws EOFException {
        return Float.intBitsToFloat(readInt());
    }

    @Override
    public double readDouble() throws EOFException {
        return Double.longBitsToDouble(readLong());
    }

    @Override
    public @Nullable String readLine() {
        if (available() == 0) {
            return null;
        }
        StringBuilder line = new StringBuilder();
        int next;
        while ((next = read()) >= 0 && next != '\n' && next != '\r') {
            line.append((char) next);
        }
        if (next == '\r' && available() > 0 && bytes[position] == '\n') {
            position++;
        }
        return line.toString();
    }

    @Override
    public String readUTF() throws IOException {
        return DataInputStream.readUTF(this);
    }

    private int take(int count) throws EOFException {
        if (count > available()) {
            throw new EOFException();
        }
        int index = position;
        position += count;
        return index;
    }
}
