package dev.lightcone.samples.window;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.font.GlyphVector;

/** The colours and type that the samples share. */
public final class Theme {
    public static final Color BACKGROUND = new Color(0x0E131F);
    public static final Color PANEL = new Color(0x171E2E);
    public static final Color LINE = new Color(0x2A3550);
    public static final Color TEXT = new Color(0xE6EAF2);
    public static final Color DIM = new Color(0x8C97B0);
    public static final Color GOOD = new Color(0x4ADE80);
    public static final Color CAUTION = new Color(0xFBBF24);
    public static final Color BAD = new Color(0xF87171);

    public static final Font SMALL = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
    public static final Font BODY = new Font(Font.SANS_SERIF, Font.PLAIN, 14);
    public static final Font BOLD = new Font(Font.SANS_SERIF, Font.BOLD, 14);
    public static final Font TITLE = new Font(Font.SANS_SERIF, Font.BOLD, 26);

    static final Font LABEL = new Font(Font.SANS_SERIF, Font.BOLD, 12);
    static final Font HEADLINE = new Font(Font.SANS_SERIF, Font.BOLD | Font.ITALIC, 34);

    private static final Font SHOUT = new Font(Font.SANS_SERIF, Font.BOLD | Font.ITALIC, 1);

    private Theme() {}

    /** Returns a seat's colour. Hues step by the golden ratio, so that any number of seats stay apart. */
    public static Color seat(int seat) {
        return Color.getHSBColor(0.55f + seat * 0.381966f, 0.65f, 1f);
    }

    /** Returns the colour with an opacity, which is clamped to 0..1. */
    public static Color fade(Color color, double opacity) {
        int alpha = (int) (255 * Math.max(0, Math.min(1, opacity)));
        return new Color(color.getRed(), color.getGreen(), color.getBlue(), alpha);
    }

    /** Draws text from {@code x} on, and returns where it ends. */
    public static int text(Graphics2D g, String text, Font font, Color color, int x, int baseline) {
        g.setFont(font);
        g.setColor(color);
        g.drawString(text, x, baseline);
        return x + g.getFontMetrics().stringWidth(text);
    }

    /** Draws text centred on {@code x}. */
    public static void centred(Graphics2D g, String text, Font font, Color color, int x, int baseline) {
        text(g, text, font, color, x - g.getFontMetrics(font).stringWidth(text) / 2, baseline);
    }

    /** Draws text that ends at {@code x}. */
    public static void rightAligned(Graphics2D g, String text, Font font, Color color, int x, int baseline) {
        text(g, text, font, color, x - g.getFontMetrics(font).stringWidth(text), baseline);
    }

    /** Draws large outlined text across the middle of the view. */
    public static void shout(Graphics2D g, String text, float size, Color color, int baseline) {
        GlyphVector glyphs = SHOUT.deriveFont(size).createGlyphVector(g.getFontRenderContext(), text);
        Shape letters = glyphs.getOutline(
                (float) (View.WIDTH / 2.0 - glyphs.getVisualBounds().getCenterX()), baseline);
        g.setStroke(new BasicStroke(size / 8, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        g.setColor(BACKGROUND);
        g.draw(letters);
        g.setColor(color);
        g.fill(letters);
    }

    /** Draws the backing for text that lies over a game. */
    public static void panel(Graphics2D g, int x, int y, int width, int height) {
        g.setColor(fade(PANEL, 0.92));
        g.fillRoundRect(x, y, width, height, 10, 10);
    }
}
