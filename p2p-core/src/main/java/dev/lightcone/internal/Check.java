package dev.lightcone.internal;

import java.nio.ByteBuffer;
import java.time.Duration;

/** Refuses a wrong setting where it is made, with the allowed range. */
public final class Check {
    private Check() {}

    public static int range(String name, int value, int least, int most) {
        return (int) range(name, (long) value, least, most);
    }

    public static long range(String name, long value, long least, long most) {
        if (value < least || value > most) {
            throw outOfRange(name, value, least, most);
        }
        return value;
    }

    /** Returns the duration in whole milliseconds, as it travels on the wire. */
    public static Duration range(String name, Duration value, Duration least, Duration most) {
        if (value.compareTo(least) < 0 || value.compareTo(most) > 0) {
            throw outOfRange(name, text(value), text(least), text(most));
        }
        return Duration.ofMillis(value.toMillis());
    }

    /** Returns how many bytes remain in the buffer. */
    public static int size(String name, ByteBuffer bytes, int most) {
        if (bytes.remaining() > most) {
            throw new IllegalArgumentException(name + " may have up to " + most + " bytes, not " + bytes.remaining());
        }
        return bytes.remaining();
    }

    public static byte[] copy(String name, ByteBuffer bytes, int most) {
        byte[] copy = new byte[size(name, bytes, most)];
        Unflipped.logOnce(name, bytes);
        bytes.get(bytes.position(), copy);
        return copy;
    }

    private static String text(Duration duration) {
        boolean isShort = duration.compareTo(Duration.ofSeconds(1_000_000)) < 0
                && duration.compareTo(Duration.ofSeconds(-1_000_000)) > 0;
        return isShort ? duration.toMillis() + " ms" : duration.toSeconds() + " s";
    }

    private static IllegalArgumentException outOfRange(String name, Object value, Object least, Object most) {
        return new IllegalArgumentException(name + " must be from " + least + " to " + most + ", but is " + value);
    }
}
