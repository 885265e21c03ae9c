package dev.lightcone.samples.brawler;

import dev.lightcone.samples.window.Theme;
import dev.lightcone.samples.window.View;
import java.awt.Color;

/** A fighter as one frame shows it. {@code x} and {@code y} are in the game's units. */
record Figure(int seat, String name, Fighter fighter, double x, double y, Posture posture) {
    static final double UNITS_PER_PIXEL = 10;

    double viewX() {
        return View.WIDTH / 2.0 + x / UNITS_PER_PIXEL;
    }

    double viewY() {
        return Scenery.FLOOR - y / UNITS_PER_PIXEL;
    }

    Color color() {
        return Theme.seat(seat);
    }
}
