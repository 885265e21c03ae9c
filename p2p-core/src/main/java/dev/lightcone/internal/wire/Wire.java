package dev.lightcone.internal.wire;

import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.HelloEncoder;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.sbe.MessageDecoderFlyweight;

/** Sizes and conversions that the schema leaves to its users. */
public final class Wire {
    public static final int VERSION = HelloEncoder.SCHEMA_VERSION;
    public static final int HASH_LENGTH = 32;

    /** The template id before each frame and log entry. */
    public static final int TAG_LENGTH = 1;

    private Wire() {}

    /** Copies a field through its {@code wrap} method, which checks a claimed length before anything is allocated. */
    public static byte[] bytes(Consumer<DirectBuffer> field) {
        UnsafeBuffer view = new UnsafeBuffer(0, 0);
        try {
            field.accept(view);
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            throw new MalformedException("a length", e);
        }
        byte[] bytes = new byte[view.capacity()];
        view.getBytes(0, bytes);
        return bytes;
    }

    /** Points a decoder at the frame with which a packet starts, unless the packet ends before its fixed fields do. */
    public static <D extends MessageDecoderFlyweight> D frame(DirectBuffer packet, D decoder) {
        within(packet, TAG_LENGTH + decoder.sbeBlockLength());
        decoder.wrap(packet, TAG_LENGTH, decoder.sbeBlockLength(), VERSION);
        return decoder;
    }

    /** Returns the offset, unless the packet ends before it. */
    public static int within(DirectBuffer packet, int offset) {
        MalformedException.unless(offset <= packet.capacity(), "a short frame");
        return offset;
    }

    /** Returns where a field with a length of one byte ends, unless the packet ends before that. */
    public static int afterBytes8(DirectBuffer packet, int offset) {
        return within(packet, within(packet, offset + Byte.BYTES) + Byte.toUnsignedInt(packet.getByte(offset)));
    }

    /** The same, for a length of two bytes. */
    public static int afterBytes16(DirectBuffer packet, int offset) {
        return within(
                packet,
                within(packet, offset + Short.BYTES)
                        + Short.toUnsignedInt(packet.getShort(offset, ByteOrder.LITTLE_ENDIAN)));
    }

    public static String text(Consumer<DirectBuffer> field) {
        return new String(bytes(field), StandardCharsets.UTF_8);
    }

    public static Flag flag(boolean value) {
        return value ? Flag.YES : Flag.NO;
    }
}
