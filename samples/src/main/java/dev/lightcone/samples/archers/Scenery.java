package dev.lightcone.samples.archers;

import static dev.lightcone.samples.archers.Figure.oval;

import dev.lightcone.samples.window.Theme;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.RadialGradientPaint;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Point2D;
import java.util.List;
import java.util.Random;

/** The grass, the hill and the woods. */
record Scenery(List<Spot> woods) implements Sprites.Picture {
    private static final Color[] GRASS = {new Color(0x56713A), new Color(0x3D5A30), new Color(0x273F27)};
    private static final Color LEAVES = new Color(0x1F4226);

    @Override
    public Dimension size() {
        return new Dimension(Field.WIDTH, Field.HEIGHT);
    }

    @Override
    public void paint(Graphics2D g) {
        Random random = new Random(1);
        g.setPaint(new RadialGradientPaint(0, 0, 600, new float[] {0, 0.45f, 1}, GRASS));
        g.fillRect(-Field.WIDTH, -Field.HEIGHT, 2 * Field.WIDTH, 2 * Field.HEIGHT);
        for (int i = 0; i < 2500; i++) {
            double radius = i < 120 ? random.nextDouble(15, 50) : random.nextDouble(0.5, 1.3);
            Color shade = Theme.fade(i % 2 == 0 ? Color.BLACK : new Color(0xC8DC78), i < 120 ? 0.025 : 0.12);
            double x = (random.nextDouble() - 0.5) * Field.WIDTH;
            oval(g, shade, x, (random.nextDouble() - 0.5) * Field.HEIGHT, 1.5 * radius, radius);
        }
        for (int radius = Field.HILL_RADIUS; radius > 0; radius -= 18) {
            oval(g, Theme.fade(Color.BLACK, 0.08), 2, 3, radius, radius);
            oval(g, Theme.fade(new Color(0xB5B56A), 0.2), 0, 0, radius, radius);
        }
        for (Spot wood : woods) {
            paintWood(g, BattlePainter.onScreen(wood.minus(Field.HILL)), random);
        }
    }

    private static void paintWood(Graphics2D g, Point2D centre, Random random) {
        int trees = 34;
        for (int i = trees; i > 0; i--) {
            // A sunflower's spiral fills a disc evenly.
            double distance = (Field.WOOD_RADIUS - 4) * Math.sqrt((double) i / trees) + random.nextDouble(-3, 3);
            double x = centre.getX() + distance * Math.cos(i * 2.4);
            double y = centre.getY() + distance * Math.sin(i * 2.4);
            double radius = random.nextDouble(6, 10);
            oval(g, Theme.fade(Color.BLACK, 0.25), x + 2, y + 3, radius, radius);
            oval(g, LEAVES, x, y, radius, radius);
            oval(g, Theme.fade(new Color(0x6FA050), 0.25), x - 1.5, y - 2, radius * 0.6, radius * 0.6);
        }
    }

    /** Rings the hill in its holder's colour. */
    static void drawRing(Graphics2D g, Color colour) {
        Point2D hill = BattlePainter.onScreen(Field.HILL);
        double radius = Field.HILL_RADIUS;
        g.setColor(Theme.fade(colour, 0.8));
        g.setStroke(new BasicStroke(2, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND, 1, new float[] {6, 6.5f}, 0));
        g.draw(new Ellipse2D.Double(hill.getX() - radius, hill.getY() - radius, 2 * radius, 2 * radius));
    }
}
