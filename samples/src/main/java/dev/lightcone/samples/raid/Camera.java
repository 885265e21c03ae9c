package dev.lightcone.samples.raid;

import dev.lightcone.actor.Actor;
import dev.lightcone.samples.window.View;
import java.awt.Point;
import java.awt.Rectangle;

/** Which part of the map the view shows. It works in pixels of the map, each of ten units. */
final class Camera {
    private static final double UNITS_PER_PIXEL = 10;
    private static final double EASING = 0.12;

    /** Leaves room for what is drawn around a point. */
    private static final int MARGIN = 70;

    private boolean isPlaced;
    private double x;
    private double y;

    static double pixels(double units) {
        return units / UNITS_PER_PIXEL;
    }

    /** Moves one frame's worth towards a point, or cuts to one that is out of sight. */
    void follow(double targetX, double targetY) {
        double easing = isPlaced && shows(targetX, targetY) ? EASING : 1;
        x += easing * (targetX - x);
        y += easing * (targetY - y);
        isPlaced = true;
    }

    boolean shows(double pixelX, double pixelY) {
        return Math.abs(pixelX - x) < View.WIDTH / 2.0 + MARGIN && Math.abs(pixelY - y) < View.HEIGHT / 2.0 + MARGIN;
    }

    /** Returns what is in sight, on whole pixels so that the ground needn't be resampled. */
    Rectangle sight() {
        return new Rectangle(
                (int) Math.round(x) - View.WIDTH / 2, (int) Math.round(y) - View.HEIGHT / 2, View.WIDTH, View.HEIGHT);
    }

    Place toMap(Point inView) {
        Rectangle sight = sight();
        return new Place(
                (int) ((sight.x + inView.x) * UNITS_PER_PIXEL), (int) ((sight.y + inView.y) * UNITS_PER_PIXEL));
    }

    Point toView(Actor actor) {
        Rectangle sight = sight();
        return new Point((int) pixels(actor.x) - sight.x, (int) pixels(actor.y) - sight.y);
    }
}
