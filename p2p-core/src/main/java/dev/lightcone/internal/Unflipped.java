package dev.lightcone.internal;

import java.nio.ByteBuffer;

/** Recognises a buffer that was filled by relative puts and never flipped, and so holds nothing that was written. */
public final class Unflipped {
    /** Two threads may both find it unset, which costs a second line. */
    private static volatile boolean isLogged;

    private Unflipped() {}

    /** Returns whether all that was put lies before the position. A buffer that is empty on purpose is at 0. */
    public static boolean seemsSo(ByteBuffer buffer) {
        if (buffer.position() == 0 || (buffer.hasRemaining() && buffer.limit() < buffer.capacity())) {
            return false;
        }
        for (int i = buffer.position(); i < buffer.limit(); i++) {
            if (buffer.get(i) != 0) {
                return false;
            }
        }
        return true;
    }

    public static String warning(String name, ByteBuffer buffer) {
        return "the buffer of " + name + " is " + (buffer.hasRemaining() ? "all zeros" : "empty")
                + " from its position, " + buffer.position() + ", on; flip() it after writing to it";
    }

    /** Warns once per process, for a caller that has no listener to tell. */
    public static void logOnce(String name, ByteBuffer buffer) {
        if (seemsSo(buffer) && !isLogged) {
            isLogged = true;
            System.getLogger("dev.lightcone").log(System.Logger.Level.WARNING, warning(name, buffer));
        }
    }
}
