package dev.lightcone.samples.rps;

import java.nio.ByteBuffer;
import java.util.Locale;

/** What a player shows. On the wire and in a saved game it is its first letter. */
enum Hand {
    /** The player let the time run out, was absent, or sent something else. Every other hand beats it. */
    NOTHING,
    ROCK,
    PAPER,
    SCISSORS;

    static Hand of(int letter) {
        return switch (letter) {
            case 'r' -> ROCK;
            case 'p' -> PAPER;
            case 's' -> SCISSORS;
            default -> NOTHING;
        };
    }

    byte letter() {
        return (byte) toString().charAt(0);
    }

    ByteBuffer command() {
        return ByteBuffer.wrap(new byte[] {letter()});
    }

    boolean beats(Hand other) {
        return switch (other) {
            case NOTHING -> this != NOTHING;
            case ROCK -> this == PAPER;
            case PAPER -> this == SCISSORS;
            case SCISSORS -> this == ROCK;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
