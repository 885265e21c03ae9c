package dev.lightcone.samples.raid;

import dev.lightcone.samples.window.Theme;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.RoundRectangle2D;

/** The few shapes and colours that the raid is drawn with. */
final class Brush {
    static final Color INK = new Color(0x1B1F24);
    static final Color GOLD = new Color(0xFFD23F);
    static final Color MAGIC = new Color(0xC084FC);
    static final Color SHADOW = new Color(0x48000000, true);
    static final Stroke THIN = new BasicStroke(1.3f);
    static final Stroke DASHED =
            new BasicStroke(1.5f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_BEVEL, 1, new float[] {6, 6}, 0);

    private Brush() {}

    /** Returns a seat's colour, or the monsters' for {@link Raid#NOBODY}. */
    static Color side(int seat) {
        return seat == Raid.NOBODY ? MAGIC : Theme.seat(seat);
    }

    static Ellipse2D oval(double x, double y, double radiusX, double radiusY) {
        return new Ellipse2D.Double(x - radiusX, y - radiusY, 2 * radiusX, 2 * radiusY);
    }

    static Ellipse2D circle(double x, double y, double radius) {
        return oval(x, y, radius, radius);
    }

    static Shape box(double x, double y, double width, double height, double rounding) {
        return new RoundRectangle2D.Double(x, y, width, height, rounding, rounding);
    }

    /** Takes the corners' x and y in turn. */
    static Shape polygon(double... corners) {
        Path2D path = new Path2D.Double();
        path.moveTo(corners[0], corners[1]);
        for (int i = 2; i < corners.length; i += 2) {
            path.lineTo(corners[i], corners[i + 1]);
        }
        path.closePath();
        return path;
    }

    static void fill(Graphics2D g, Color color, Shape shape) {
        g.setColor(color);
        g.fill(shape);
    }

    static void trace(Graphics2D g, Color color, Stroke stroke, Shape shape) {
        g.setColor(color);
        g.setStroke(stroke);
        g.draw(shape);
    }

    /** Fills a shape, and outlines it. */
    static void solid(Graphics2D g, Color color, Shape shape) {
        fill(g, color, shape);
        trace(g, INK, THIN, shape);
    }

    static void line(Graphics2D g, Color color, float width, double x1, double y1, double x2, double y2) {
        Stroke stroke = new BasicStroke(width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND);
        trace(g, color, stroke, new Line2D.Double(x1, y1, x2, y2));
    }

    static void bar(Graphics2D g, Color color, double share, double x, double y, double width, double height) {
        fill(g, INK, box(x - 1, y - 1, width + 2, height + 2, 3));
        fill(g, color, box(x, y, width * Math.max(0, Math.min(1, share)), height, 2));
    }

    /** Draws centred text that can be read on any ground. */
    static void label(Graphics2D g, String text, Font font, Color color, double x, double baseline) {
        Theme.centred(g, text, font, Theme.fade(INK, color.getAlpha() / 255.0), (int) x + 1, (int) baseline + 1);
        Theme.centred(g, text, font, color, (int) x, (int) baseline);
    }
}
