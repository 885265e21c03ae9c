package dev.lightcone.samples.brawler;

import java.nio.ByteBuffer;

/**
 * The input: one byte of the buttons that are held. The game finds the presses itself, so the library's guess, "the
 * same again", never invents an attack.
 */
final class Buttons {
    static final int LEFT = 1;
    static final int RIGHT = 2;
    static final int UP = 4;
    static final int DOWN = 8;
    static final int LIGHT = 16;
    static final int HEAVY = 32;
    static final int UPPERCUT = 64;
    static final int ATTACKS = LIGHT | HEAVY | UPPERCUT;

    private Buttons() {}

    static ByteBuffer input(int buttons) {
        return ByteBuffer.wrap(new byte[] {(byte) buttons});
    }

    /** An absent player's input is empty, and a cheater's may be any bytes. */
    static int read(ByteBuffer input) {
        return input.hasRemaining() ? input.get() & 0x7F : 0;
    }

    static boolean has(int buttons, int button) {
        return (buttons & button) != 0;
    }

    /** Returns 1 for right, -1 for left, and 0 for both or neither. */
    static int direction(int buttons) {
        return (has(buttons, RIGHT) ? 1 : 0) - (has(buttons, LEFT) ? 1 : 0);
    }
}
