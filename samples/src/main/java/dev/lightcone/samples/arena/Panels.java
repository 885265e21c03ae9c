package dev.lightcone.samples.arena;

import dev.lightcone.samples.window.Theme;
import dev.lightcone.samples.window.View;
import java.awt.Graphics2D;
import java.awt.geom.Point2D;
import java.util.Comparator;
import java.util.List;

/** The score and the minimap, which lie over the arena. */
final class Panels {
    private static final int MARGIN = 12;
    private static final int SIZE = 148;
    private static final int MOST_ROWS = 8;
    private static final int LONGEST_NAME = 12;

    private Panels() {}

    static void drawScores(Graphics2D g, int[] scores, List<Figure> figures) {
        List<Figure> leaders = figures.stream()
                .sorted(Comparator.comparingInt(figure -> -scores[figure.seat()]))
                .limit(MOST_ROWS)
                .toList();
        Theme.panel(g, MARGIN, MARGIN, SIZE, 32 + 22 * leaders.size());
        int baseline = MARGIN + 20;
        Theme.text(g, "kills", Theme.SMALL, Theme.DIM, 2 * MARGIN, baseline);
        for (Figure figure : leaders) {
            baseline += 22;
            String name = figure.name().substring(0, Math.min(figure.name().length(), LONGEST_NAME));
            Theme.text(g, name, Theme.BOLD, figure.color(), 2 * MARGIN, baseline);
            Theme.rightAligned(g, Integer.toString(scores[figure.seat()]), Theme.BOLD, Theme.TEXT, SIZE, baseline);
        }
    }

    static void drawMinimap(Graphics2D g, ArenaMap map, List<Figure> figures) {
        Graphics2D minimap = (Graphics2D) g.create(View.WIDTH - MARGIN - SIZE, MARGIN, SIZE, SIZE);
        Theme.panel(minimap, 0, 0, SIZE, SIZE);
        double scale = SIZE / (2.0 * map.edge);
        for (Figure figure : figures) {
            Point2D at = figure.position();
            Point2D dot = new Point2D.Double((at.getX() + map.edge) * scale, (at.getY() + map.edge) * scale);
            minimap.setColor(Theme.fade(figure.color(), 0.25));
            minimap.fill(Camera.circleInView(dot, figure.coneRadius() * scale));
            minimap.setColor(figure.color());
            minimap.fill(Camera.circleInView(dot, 2.5));
        }
        minimap.dispose();
    }
}
