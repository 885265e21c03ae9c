package dev.lightcone.samples.arena;

import dev.lightcone.samples.window.Theme;
import java.awt.Color;
import java.awt.geom.Point2D;

/**
 * A fighter as one frame shows it.
 *
 * @param moment its render time, in ticks
 * @param coneRadius how far its sphere could reach by the tick in which this player's input of now will run
 */
record Figure(int seat, String name, Fighter fighter, double moment, int coneRadius, boolean isInLockstep) {
    Point2D position() {
        return fighter.trail.at(moment).orElseGet(this::newestPosition);
    }

    Point2D newestPosition() {
        return new Point2D.Double(fighter.x, fighter.y);
    }

    Color color() {
        return fighter.present ? Theme.seat(seat) : Theme.DIM;
    }
}
