package dev.lightcone.internal.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Stored hashes cover these bytes, so they must stay those of the JDK's streams. */
class StateBufferTest {
    private static final int ROUNDS = 200;

    private final StateBuffer buffer = new StateBuffer();

    @Test
    void writesWhatADataOutputStreamWrites() throws IOException {
        ByteArrayOutputStream expected = new ByteArrayOutputStream();
        writeEverything(new DataOutputStream(expected));

        writeEverything(buffer);

        assertThat(Arrays.copyOf(buffer.array(), buffer.length())).isEqualTo(expected.toByteArray());
    }

    @Test
    void readsWhatADataInputStreamReads() throws IOException {
        writeEverything(buffer);
        DataInput expected = new DataInputStream(new ByteArrayInputStream(buffer.array(), 0, buffer.length()));

        assertThat(readEverything(buffer.input())).isEqualTo(readEverything(expected));
    }

    @Test
    void neverReadsPastTheStateIntoTheRestOfItsArray() throws IOException {
        buffer.writeShort(1);
        StateReader in = buffer.input();

        assertThatThrownBy(in::readInt).isInstanceOf(EOFException.class);
        assertThatThrownBy(() -> in.readFully(new byte[3])).isInstanceOf(EOFException.class);
        assertThat(in.skipBytes(9)).isEqualTo(2);
        assertThat(in.readLine()).isNull();
        assertThat(in.read(new byte[1])).isEqualTo(-1);
    }

    @Test
    void refusesMoreThanItsLimitAndRemembersThat() throws IOException {
        StateBuffer small = new StateBuffer(1000);
        small.write(new byte[997]);
        assertThat(small.hasOverflowed()).isFalse();

        assertThatThrownBy(() -> small.writeInt(0)).hasMessageContaining("up to 1000 bytes");
        assertThat(small.hasOverflowed()).isTrue();
    }

    private static void writeEverything(DataOutput out) throws IOException {
        Random random = new Random(1);
        for (int i = 0; i < ROUNDS; i++) {
            out.writeBoolean(random.nextBoolean());
            out.write(random.nextInt());
            out.writeByte(random.nextInt());
            out.writeShort(random.nextInt());
            out.writeShort(random.nextInt());
            out.writeChar(random.nextInt());
            out.writeInt(random.nextInt());
            out.writeLong(random.nextLong());
            out.writeFloat(Float.intBitsToFloat(i % 2 == 0 ? random.nextInt() : -i));
            out.writeDouble(Double.longBitsToDouble(i % 2 == 0 ? random.nextLong() : -i));
            out.write(new byte[] {1, 2, (byte) i, 4}, 1, 2);
            out.writeUTF("\0é\uD83D\uDE00" + i);
            out.writeChars("é");
            out.writeBytes("é\nb\r\nc\rd\n");
        }
    }

    private static List<Object> readEverything(DataInput in) throws IOException {
        List<Object> values = new ArrayList<>();
        for (int i = 0; i < ROUNDS; i++) {
            Collections.addAll(values, in.readBoolean(), in.readByte(), in.readUnsignedByte(), in.readShort());
            Collections.addAll(values, in.readUnsignedShort(), in.readChar(), in.readInt(), in.readLong());
            Collections.addAll(values, in.readFloat(), in.readDouble());
            byte[] two = new byte[2];
            in.readFully(two);
            Collections.addAll(values, ByteBuffer.wrap(two), in.readUTF(), in.skipBytes(2));
            Collections.addAll(values, in.readLine(), in.readLine(), in.readLine(), in.readLine());
        }
        return values;
    }
}
