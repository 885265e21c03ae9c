package dev.lightcone.samples.raid;

import dev.lightcone.actor.Actor;

/**
 * An actor as one frame shows it.
 *
 * @param x where to draw it, in pixels of the map
 * @param moment its render time, in ticks
 */
record Figure(Actor actor, double x, double y, double moment) {
    static Figure standing(Actor actor, double moment) {
        return new Figure(actor, Camera.pixels(actor.x), Camera.pixels(actor.y), moment);
    }

    /** A pose trails its actor's state, so just after a relocation it is still where the actor left from. */
    boolean isAway() {
        return actor instanceof Creature it && (it.isAway || moment < (double) it.arrivedAtTick + 1);
    }
}
