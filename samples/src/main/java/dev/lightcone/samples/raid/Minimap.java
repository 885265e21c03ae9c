package dev.lightcone.samples.raid;

import dev.lightcone.samples.window.Theme;
import dev.lightcone.samples.window.View;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.util.List;

/** The whole map, with every squad and hero. Those that are in lockstep with the player have an amber ring. */
final class Minimap {
    private static final int SIZE = 176;

    static final Rectangle BOUNDS = new Rectangle(View.WIDTH - SIZE - 18, 18, SIZE, SIZE);

    private static final double SCALE = SIZE / Camera.pixels(2.0 * RaidMap.EDGE);
    private static final Font DIGIT = Theme.BOLD.deriveFont(10f);

    private Minimap() {}

    static Place toMap(Point inView) {
        return new Place(
                RaidMap.clamp((inView.x - BOUNDS.x) * 2 * RaidMap.EDGE / SIZE - RaidMap.EDGE),
                RaidMap.clamp((inView.y - BOUNDS.y) * 2 * RaidMap.EDGE / SIZE - RaidMap.EDGE));
    }

    static void draw(Graphics2D view, Rectangle sight, Scene scene, List<Circles.Cone> cones) {
        Theme.panel(view, BOUNDS.x - 6, BOUNDS.y - 6, SIZE + 12, SIZE + 32);
        int legend = BOUNDS.y + SIZE + 18;
        Brush.trace(view, Theme.CAUTION, new BasicStroke(2), Brush.circle(BOUNDS.x + 7, legend - 4.5, 5));
        Theme.text(view, "in lockstep", Theme.SMALL, Theme.DIM, BOUNDS.x + 19, legend);

        Graphics2D g = (Graphics2D) view.create(BOUNDS.x, BOUNDS.y, SIZE, SIZE);
        drawGround(g);
        for (Circles.Cone cone : cones) {
            Ellipse2D it = cone.circle();
            Shape circle = Brush.circle(at(it.getCenterX()), at(it.getCenterY()), SCALE * it.getWidth() / 2);
            Brush.fill(g, Theme.fade(Theme.seat(cone.seat()), 0.12), circle);
        }
        for (Figure figure : scene.figures()) {
            if (figure.actor() instanceof Monster || figure.actor() instanceof Loot) {
                g.setColor(figure.actor() instanceof Loot ? Brush.GOLD : Brush.MAGIC);
                g.fillRect((int) at(figure.x()) - 1, (int) at(figure.y()) - 1, 2, 2);
            }
        }
        for (Squad squad : scene.squads()) {
            if (scene.hasPlayer(squad.seat())) {
                drawSquad(g, squad, scene);
            }
        }
        for (Figure figure : scene.figures()) {
            if (figure.actor() instanceof Hero hero) {
                double x = at(figure.x());
                double y = at(figure.y()) - 8;
                Brush.solid(g, Theme.seat(hero.number()), Brush.polygon(x - 5, y - 6, x + 5, y - 6, x, y + 3));
            }
        }
        Shape frame = Brush.box(at(sight.x), at(sight.y), SCALE * sight.width, SCALE * sight.height, 0);
        Brush.trace(g, Theme.fade(Color.WHITE, 0.7), Brush.THIN, frame);
        g.dispose();
    }

    private static void drawGround(Graphics2D g) {
        g.setColor(Terrain.GRASS.darker().darker());
        g.fillRect(0, 0, SIZE, SIZE);
        g.setColor(Terrain.ROAD.darker().darker());
        int first = (int) at(Camera.pixels(-2 * RaidMap.SPACING));
        for (int line = -2; line <= 2; line++) {
            int road = (int) at(Camera.pixels(line * RaidMap.SPACING));
            g.fillRect(first, road, SIZE - 2 * first, 1);
            g.fillRect(road, first, 1, SIZE - 2 * first);
        }
    }

    private static void drawSquad(Graphics2D g, Squad squad, Scene scene) {
        Place centre = squad.centre();
        double x = at(Camera.pixels(centre.x()));
        double y = at(Camera.pixels(centre.y()));
        boolean isOwn = squad.seat() == scene.seat();
        double radius = isOwn ? 6 : 4;
        if (scene.armies().get(squad.seat()).isInLockstep()) {
            Brush.trace(g, Theme.CAUTION, new BasicStroke(2), Brush.circle(x, y, radius + 2.5));
        }
        Brush.solid(g, Theme.seat(squad.seat()), Brush.circle(x, y, radius));
        if (isOwn) {
            String key = Integer.toString(squad.index() + 1);
            Theme.centred(g, key, DIGIT, Brush.INK, (int) Math.round(x), (int) Math.round(y) + 4);
        }
    }

    private static double at(double pixelOfMap) {
        return SIZE / 2.0 + SCALE * pixelOfMap;
    }
}
