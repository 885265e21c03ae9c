package dev.lightcone.samples.window;

import dev.lightcone.Match;
import java.awt.Color;
import java.awt.Font;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.List;

/** What the players have said, from one match to the next, and the line being typed. */
final class ChatPanel {
    static final Rectangle AREA = new Rectangle(608, 168, 384, 416);

    private static final int MOST_CHARACTERS = 500;
    private static final int LINE_HEIGHT = 19;
    private static final int SHOWN_LINES = 17;
    private static final int LEFT = AREA.x + Widgets.PADDING;
    private static final int WIDTH = AREA.width - 2 * Widgets.PADDING;
    private static final int INDENT = 10;

    private record Line(String text, Font font, Color color, int indent) {}

    private final TextField field = new TextField(
            new Rectangle(LEFT, AREA.y + AREA.height - 48, WIDTH, 34), "Type, and press Enter", MOST_CHARACTERS);
    private final List<Line> unwrapped = new ArrayList<>();
    private final List<Line> lines = new ArrayList<>();

    /** Adds what a player said. It is indented under the name, so that no text passes for another player's. */
    void add(int seat, String name, String text) {
        add(new Line(name, Theme.BOLD, Theme.seat(seat), 0));
        add(new Line(text, Theme.BODY, Theme.TEXT, INDENT));
    }

    void addNotice(String text) {
        add(new Line(text, Theme.SMALL, Theme.CAUTION, 0));
    }

    void update(Widgets widgets, Match<?> match) {
        widgets.panel(AREA, "CHAT");
        if (match.isSpectator()) {
            Theme.text(widgets.g(), "Only players chat.", Theme.BODY, Theme.DIM, LEFT, AREA.y + AREA.height - 26);
        } else {
            field.update(widgets, () -> {
                if (match.chat(field.text())) {
                    field.clear();
                } else {
                    addNotice("Not sent: nobody else is here, or that was too much at once.");
                }
            });
        }
        for (Line line : unwrapped) {
            for (String part : widgets.wrap(line.text, line.font, WIDTH - line.indent)) {
                lines.add(new Line(part, line.font, line.color, line.indent));
            }
        }
        unwrapped.clear();
        keepNewest(lines);
        int baseline = AREA.y + Widgets.HEADING_HEIGHT + 12;
        for (Line line : lines) {
            Theme.text(widgets.g(), line.text, line.font, line.color, LEFT + line.indent, baseline);
            baseline += LINE_HEIGHT;
        }
    }

    private void add(Line line) {
        unwrapped.add(line);
        keepNewest(unwrapped);
    }

    private static void keepNewest(List<Line> lines) {
        lines.subList(0, Math.max(0, lines.size() - SHOWN_LINES)).clear();
    }
}
