package dev.lightcone.samples.arena;

import dev.lightcone.samples.window.Theme;
import dev.lightcone.samples.window.View;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.Arc2D;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;

/** Draws what lies on the map. */
final class ArenaPainter {
    private static final Stroke THIN = new BasicStroke(1.2f);
    private static final Stroke THICK = new BasicStroke(3);
    private static final Stroke DASHED =
            new BasicStroke(1.2f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_BEVEL, 1, new float[] {6, 6}, 0);
    private static final Color GRID = new Color(0x182033);
    private static final int GRID_SPACING = 1_000;
    private static final Rectangle2D IN_SIGHT = new Rectangle2D.Double(0, 0, View.WIDTH, View.HEIGHT);

    private final Camera camera;

    ArenaPainter(Camera camera) {
        this.camera = camera;
    }

    void drawFloor(Graphics2D g, Arena arena, long tick) {
        int edge = arena.map.edge;
        Rectangle2D walls = new Rectangle2D.Double();
        walls.setFrameFromDiagonal(camera.toView(-edge, -edge), camera.toView(edge, edge));
        Rectangle2D floor = walls.createIntersection(IN_SIGHT);
        for (int line = -edge; line <= edge; line += GRID_SPACING) {
            Point2D crossing = camera.toView(line, line);
            boolean isWall = Math.abs(line) == edge;
            g.setColor(isWall ? Theme.DIM : GRID);
            g.fillRect((int) crossing.getX(), (int) floor.getY(), 1, (int) floor.getHeight());
            g.fillRect((int) floor.getX(), (int) crossing.getY(), (int) floor.getWidth(), 1);
        }
        g.setStroke(THICK);
        for (int i = 0; i < arena.pickups.count(); i++) {
            Point2D pack = camera.toView(
                    arena.pickups.place(i).x(), arena.pickups.place(i).y());
            if (IN_SIGHT.contains(pack) && arena.pickups.isThere(i, tick)) {
                g.setColor(Theme.fade(Theme.GOOD, 0.14));
                g.fill(Camera.circleInView(pack, camera.toView(150)));
                g.setColor(Theme.GOOD);
                cross(g, pack, camera.toView(60));
            }
        }
    }

    void drawSphere(Graphics2D g, Figure figure, boolean isInLockstep) {
        Shape cone = camera.circle(figure.coneCentre(), figure.coneRadius());
        if (!cone.intersects(IN_SIGHT)) {
            return;
        }
        Shape sphere = camera.circle(figure.position(), Arena.RANGE);
        g.setColor(Theme.fade(figure.color(), 0.07));
        g.fill(sphere);
        g.setStroke(THIN);
        g.setColor(isInLockstep ? Theme.fade(Theme.CAUTION, 0.8) : Theme.fade(figure.color(), 0.5));
        g.draw(sphere);
        if (figure.coneRadius() > Arena.RANGE && !isInLockstep) {
            g.setStroke(DASHED);
            g.draw(cone);
        }
    }

    void drawFighter(Graphics2D g, Figure figure) {
        Fighter fighter = figure.fighter();
        Point2D centre = camera.toView(figure.position());
        double radius = camera.toView(Fighter.RADIUS);
        if (!IN_SIGHT.contains(centre)) {
            drawAtTheEdge(g, figure, centre);
            return;
        }
        boolean isShielded = figure.moment() < (double) fighter.shieldedUntilTick;
        g.setColor(Theme.fade(figure.color(), !fighter.alive ? 0.15 : isShielded ? 0.5 : 1));
        g.fill(Camera.circleInView(centre, radius));
        g.setStroke(THICK);
        Rectangle2D ring = Camera.circleInView(centre, radius + 5).getFrame();
        double segment = 360.0 / Fighter.FULL_HEALTH;
        for (int i = 0; i < Fighter.FULL_HEALTH; i++) {
            g.setColor(i < fighter.health ? Theme.TEXT : Theme.LINE);
            g.draw(new Arc2D.Double(ring, 100 + i * segment, segment - 20, Arc2D.OPEN));
        }
        String label = figure.name() + (fighter.alive ? "" : " (respawning)");
        Theme.centred(g, label, Theme.SMALL, figure.color(), (int) centre.getX(), (int) (centre.getY() - radius - 13));
    }

    void drawAim(Graphics2D g, Figure own, Point2D aim) {
        g.setStroke(DASHED);
        g.setColor(Theme.fade(own.color(), 0.3));
        g.draw(new Line2D.Double(
                camera.toView(own.position()), camera.toView(Beams.towards(own.position(), aim, Arena.RANGE))));
        g.setStroke(THIN);
        g.setColor(Theme.TEXT);
        g.draw(Camera.circleInView(camera.toView(aim), 8));
    }

    void drawPendingShot(Graphics2D g, Point2D aim) {
        g.setStroke(THIN);
        g.setColor(Theme.CAUTION);
        cross(g, camera.toView(aim), 12);
    }

    private static void drawAtTheEdge(Graphics2D g, Figure figure, Point2D centre) {
        double dx = centre.getX() - IN_SIGHT.getCenterX();
        double dy = centre.getY() - IN_SIGHT.getCenterY();
        double share = Math.min((View.WIDTH / 2.0 - 10) / Math.abs(dx), (View.HEIGHT / 2.0 - 10) / Math.abs(dy));
        Point2D marker = new Point2D.Double(IN_SIGHT.getCenterX() + share * dx, IN_SIGHT.getCenterY() + share * dy);
        g.setColor(figure.color());
        g.fill(Camera.circleInView(marker, 5));
    }

    private static void cross(Graphics2D g, Point2D at, double arm) {
        g.draw(new Line2D.Double(at.getX() - arm, at.getY(), at.getX() + arm, at.getY()));
        g.draw(new Line2D.Double(at.getX(), at.getY() - arm, at.getX(), at.getY() + arm));
    }
}
