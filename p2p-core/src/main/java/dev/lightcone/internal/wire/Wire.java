package dev.lightcone.internal.wire;

import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.HelloEncoder;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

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
        field.accept(view);
        byte[] bytes = new byte[view.capacity()];
        view.getBytes(0, bytes);
        return bytes;
    }

    public static String text(Consumer<DirectBuffer> field) {
        return new String(bytes(field), StandardCharsets.UTF_8);
    }

    public static Flag flag(boolean value) {
        return value ? Flag.YES : Flag.NO;
    }
}
