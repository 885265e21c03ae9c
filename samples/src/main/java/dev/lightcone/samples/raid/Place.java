package dev.lightcone.samples.raid;

import dev.lightcone.actor.Actor;
import java.nio.ByteBuffer;

/** A point of the map, in tenths of a pixel. As a command it is two ints: a rocket's aim, or a squad's goal. */
record Place(int x, int y) {
    static final int BYTES = 2 * Integer.BYTES;

    static Place of(Actor actor) {
        return new Place(actor.x, actor.y);
    }

    ByteBuffer encode() {
        return ByteBuffer.allocate(BYTES).putInt(x).putInt(y).flip();
    }

    /** For bots and drawing; a step keeps to integers. */
    double distance(Actor actor) {
        return Math.hypot(actor.x - x, actor.y - y);
    }
}
