package dev.lightcone.samples.arena;

import dev.lightcone.samples.window.Theme;
import java.awt.Color;
import java.awt.geom.Point2D;

/**
 * A fighter as one frame shows it.
 *
 * @param position where to draw it
 * @param moment its render time, in ticks
 * @param coneCentre where it last was for certain
 * @param coneRadius how far its sphere could reach by the tick in which this player's input of now will run
 */
record Figure(
        int seat,
        String name,
        Fighter fighter,
        Point2D position,
        double moment,
        Point2D coneCentre,
        int coneRadius,
        boolean isInLockstep) {
    Color color() {
        return fighter.present ? Theme.seat(seat) : Theme.DIM;
    }
}
