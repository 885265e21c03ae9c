package dev.lightcone.samples.window;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.event.MouseEvent;
import java.awt.geom.RoundRectangle2D;
import java.util.ArrayList;
import java.util.List;

/** The parts of a menu, for one frame. Each is drawn and asked about a click in the same call. */
record Widgets(Graphics2D g, Controls controls) {
    static final int MARGIN = 32;
    static final int PADDING = 16;
    static final int HEADING_HEIGHT = 40;
    static final int BAR_BASELINE = View.HEIGHT + 31;

    private static final int CORNER = 10;
    private static final int BAR_BUTTON_WIDTH = 120;

    /** Returns the place of a button in the bottom bar, counted from the right. */
    static Rectangle barButton(int fromRight) {
        int x = View.WIDTH - MARGIN - BAR_BUTTON_WIDTH - fromRight * (BAR_BUTTON_WIDTH + 10);
        return new Rectangle(x, View.HEIGHT + 9, BAR_BUTTON_WIDTH, 34);
    }

    void box(Rectangle area, Color fill, Color outline) {
        g.setColor(fill);
        g.fillRoundRect(area.x, area.y, area.width, area.height, CORNER, CORNER);
        g.setColor(outline);
        g.setStroke(new BasicStroke(1));
        g.draw(new RoundRectangle2D.Double(
                area.x + 0.5, area.y + 0.5, area.width - 1, area.height - 1, CORNER, CORNER));
    }

    void panel(Rectangle area, String heading) {
        box(area, Theme.PANEL, Theme.LINE);
        Theme.text(g, heading, Theme.LABEL, Theme.DIM, area.x + PADDING, area.y + 25);
    }

    /** Draws the button that a screen is about, and returns whether it was clicked. */
    boolean mainButton(Rectangle area, String label) {
        box(area, Theme.GOOD, isHovered(area) ? Theme.TEXT : Theme.GOOD);
        label(area, label, Theme.BACKGROUND);
        return wasClicked(area);
    }

    /** Draws a button, and returns whether it was clicked. */
    boolean button(Rectangle area, String label, Color color) {
        box(area, Theme.fade(color, isHovered(area) ? 0.25 : 0.08), Theme.fade(color, 0.5));
        label(area, label, color);
        return wasClicked(area);
    }

    void disabledButton(Rectangle area, String label) {
        box(area, Theme.PANEL, Theme.LINE);
        label(area, label, Theme.fade(Theme.DIM, 0.6));
    }

    /** Draws text from {@code x} on, cut short if it is wider than {@code width}, and returns where it ends. */
    int text(String text, Font font, Color color, int x, int baseline, int width) {
        FontMetrics metrics = g.getFontMetrics(font);
        String shown = metrics.stringWidth(text) <= width
                ? text
                : text.substring(0, fitting(text, metrics, width - metrics.stringWidth("…"))) + "…";
        return Theme.text(g, shown, font, color, x, baseline);
    }

    /** Breaks text into lines, at spaces where there are any. */
    List<String> wrap(String text, Font font, int width) {
        FontMetrics metrics = g.getFontMetrics(font);
        List<String> lines = new ArrayList<>();
        for (String rest = text.strip(); !rest.isEmpty(); ) {
            int end = fitting(rest, metrics, width);
            int space = rest.lastIndexOf(' ', end);
            end = end < rest.length() && space > 0 ? space : end;
            lines.add(rest.substring(0, end));
            rest = rest.substring(end).stripLeading();
        }
        return lines;
    }

    /** Returns the first row to show of a list that the wheel scrolls. */
    int scroll(Rectangle area, int first, int rows, int shownRows) {
        int moved = Math.max(0, Math.min(rows - shownRows, first + (isHovered(area) ? controls.wheel() : 0)));
        if (rows > shownRows) {
            int track = area.height - HEADING_HEIGHT - PADDING;
            g.setColor(Theme.DIM);
            g.fillRect(
                    area.x + area.width - 7,
                    area.y + HEADING_HEIGHT + track * moved / rows,
                    3,
                    Math.max(2, track * shownRows / rows));
        }
        return moved;
    }

    private boolean isHovered(Rectangle area) {
        return area.contains(controls.mouse());
    }

    private boolean wasClicked(Rectangle area) {
        return controls.wasButtonPressed(MouseEvent.BUTTON1) && area.contains(controls.pressedAt());
    }

    private void label(Rectangle area, String label, Color color) {
        Theme.centred(g, label, Theme.BOLD, color, area.x + area.width / 2, area.y + area.height / 2 + 5);
    }

    /** Returns the length of the longest start of the text that fits, which is at least one character. */
    private static int fitting(String text, FontMetrics metrics, int width) {
        int end = text.offsetByCodePoints(0, 1);
        while (end < text.length()) {
            int next = text.offsetByCodePoints(end, 1);
            if (metrics.stringWidth(text.substring(0, next)) > width) {
                break;
            }
            end = next;
        }
        return end;
    }
}
