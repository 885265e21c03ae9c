package dev.lightcone.samples.archers;

import dev.lightcone.math.Fixed;
import dev.lightcone.samples.window.Theme;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.geom.Arc2D;
import java.awt.geom.Ellipse2D;

/** An archer from above, facing one of sixteen ways. */
record Figure(Look look, int seat, int direction) implements Sprites.Picture {
    enum Look {
        STANDING,
        SELECTED,
        /** It has heard an order that hasn't run yet. */
        SALUTING,
        FALLEN,
        /** Not an archer, but the place that one is ordered to. */
        PLACE
    }

    private static final Color GOLD = new Color(0xFFE066);
    private static final Color BOW = new Color(0xE8C98F);

    static Figure of(Look look, Archer archer) {
        return new Figure(look, archer.seat, (int) Math.round(Fixed.toDouble(archer.facing) * 8 / Math.PI) & 15);
    }

    @Override
    public Dimension size() {
        return new Dimension(12, 12);
    }

    @Override
    public void paint(Graphics2D g) {
        Color colour = Theme.seat(seat);
        switch (look) {
            case PLACE -> oval(g, GOLD, 0, 0, 1.4, 1.4);
            case FALLEN -> {
                g.rotate(direction * Math.PI / 8);
                oval(g, Theme.fade(colour.darker().darker(), 0.6), 0, 0, 3.6, 1.6);
            }
            case STANDING -> stand(g, colour, colour.darker().darker().darker());
            case SELECTED -> stand(g, colour, Color.WHITE);
            case SALUTING -> stand(g, GOLD, Color.WHITE);
        }
    }

    private void stand(Graphics2D g, Color tunic, Color outline) {
        oval(g, Theme.fade(Color.BLACK, 0.3), 1, 1.4, 3.3, 3.3);
        g.rotate(direction * Math.PI / 8);
        g.setColor(BOW);
        g.setStroke(new BasicStroke(0.9f));
        g.draw(new Arc2D.Double(-3.6, -4, 7.6, 8, -60, 120, Arc2D.OPEN));
        oval(g, outline, -0.4, 0, 2.8, 3.5);
        oval(g, tunic, -0.4, 0, 2, 2.7);
        oval(g, Theme.fade(Color.WHITE, 0.55), 0, 0, 1.1, 1.1);
    }

    static void oval(Graphics2D g, Color colour, double x, double y, double radiusX, double radiusY) {
        g.setColor(colour);
        g.fill(new Ellipse2D.Double(x - radiusX, y - radiusY, 2 * radiusX, 2 * radiusY));
    }
}
