package dev.lightcone.samples.window;

import java.awt.Graphics2D;
import java.awt.Rectangle;

/** One line to type or paste into. A screen has one at most, so it always has the keyboard. */
final class TextField {
    private static final int INSET = 10;

    private final Rectangle area;
    private final String hint;
    private final int mostCharacters;
    private final StringBuilder text = new StringBuilder();

    TextField(Rectangle area, String hint, int mostCharacters) {
        this.area = area;
        this.hint = hint;
        this.mostCharacters = mostCharacters;
    }

    String text() {
        return text.toString().strip();
    }

    void clear() {
        text.setLength(0);
    }

    /** Takes this frame's typing, and runs {@code onEnter} for each Enter on a line that isn't blank. */
    void update(Widgets widgets, Runnable onEnter) {
        widgets.controls().typed().codePoints().forEach(typed -> {
            if (typed == '\n' && !text().isEmpty()) {
                onEnter.run();
            } else if (typed == '\b' && !text.isEmpty()) {
                text.setLength(text.offsetByCodePoints(text.length(), -1));
            } else if (typed == Controls.PASTE) {
                Clipboard.paste().codePoints().forEach(pasted -> append(Character.isWhitespace(pasted) ? ' ' : pasted));
            } else {
                append(typed);
            }
        });
        draw(widgets);
    }

    private void append(int character) {
        if (!Character.isISOControl(character) && text.length() + Character.charCount(character) <= mostCharacters) {
            text.appendCodePoint(character);
        }
    }

    private void draw(Widgets widgets) {
        widgets.box(area, Theme.BACKGROUND, Theme.LINE);
        int width = area.width - 2 * INSET;
        int baseline = area.height / 2 + 5;
        Graphics2D g = (Graphics2D) widgets.g().create(area.x + INSET, area.y, width, area.height);
        int caret = Math.min(width - 2, g.getFontMetrics(Theme.BODY).stringWidth(text.toString()));
        if (text.isEmpty()) {
            Theme.text(g, hint, Theme.BODY, Theme.DIM, 6, baseline);
        }
        Theme.rightAligned(g, text.toString(), Theme.BODY, Theme.TEXT, caret, baseline);
        g.fillRect(caret + 1, baseline - 13, 1, 17);
        g.dispose();
    }
}
