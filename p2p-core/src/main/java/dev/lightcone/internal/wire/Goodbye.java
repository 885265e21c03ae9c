package dev.lightcone.internal.wire;

import dev.lightcone.internal.codecs.wire.GoodbyeEncoder;

/** The frame with which a peer or a referee gives a link up. */
public final class Goodbye {
    /** Nothing acknowledges it, so a peer that goes sends it so often. */
    public static final int COPIES = 3;

    private Goodbye() {}

    /** The flag says whether the sender played to the end. */
    public static Message of(boolean hasFinished) {
        return Message.of(Message.start(new GoodbyeEncoder()).finished(Wire.flag(hasFinished)));
    }
}
