package dev.lightcone.samples.arena;

import dev.lightcone.samples.window.View;
import java.awt.Point;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Point2D;

/** Turns the map's units into the view's, following one fighter and zooming out to keep a nearby rival in sight. */
final class Camera {
    private static final double CLOSEST = 0.1;
    private static final double FARTHEST = 0.045;
    private static final double EASING = 0.06;

    private boolean isPlaced;
    private double x;
    private double y;
    private double zoom = CLOSEST;

    /** Moves one frame's worth towards showing both points. */
    void follow(Point2D own, Point2D rival) {
        double dx = rival.getX() - own.getX();
        double dy = rival.getY() - own.getY();
        double margin = 2.6 * Arena.RANGE;
        double fitting = Math.min(View.WIDTH / (Math.abs(dx) + margin), View.HEIGHT / (Math.abs(dy) + margin));
        double towardsRival = fitting < FARTHEST * 0.8 ? 0 : 0.5;
        double easing = isPlaced ? EASING : 1;
        x += easing * (own.getX() + towardsRival * dx - x);
        y += easing * (own.getY() + towardsRival * dy - y);
        zoom += easing * (Math.max(FARTHEST, Math.min(CLOSEST, fitting)) - zoom);
        isPlaced = true;
    }

    double toView(double length) {
        return length * zoom;
    }

    Point2D toView(double mapX, double mapY) {
        return new Point2D.Double(View.WIDTH / 2.0 + (mapX - x) * zoom, View.HEIGHT / 2.0 + (mapY - y) * zoom);
    }

    Point2D toView(Point2D onMap) {
        return toView(onMap.getX(), onMap.getY());
    }

    Point toMap(Point inView) {
        return new Point(
                (int) (x + (inView.x - View.WIDTH / 2.0) / zoom), (int) (y + (inView.y - View.HEIGHT / 2.0) / zoom));
    }

    Ellipse2D circle(Point2D centreOnMap, double radiusOnMap) {
        return circleInView(toView(centreOnMap), toView(radiusOnMap));
    }

    static Ellipse2D circleInView(Point2D centre, double radius) {
        return new Ellipse2D.Double(centre.getX() - radius, centre.getY() - radius, 2 * radius, 2 * radius);
    }
}
