package dev.lightcone.samples.window;

import dev.lightcone.Outcome;
import dev.lightcone.samples.Wording;
import java.awt.Color;
import java.awt.Rectangle;
import java.util.List;
import java.util.Locale;

/** How a match ended, as the card of the end screen. */
record Result(String title, Color color, String text, String footnote) {
    static final Rectangle ABOVE_LOBBY = new Rectangle(Widgets.MARGIN, 20, 960, 132);
    static final Rectangle ALONE = new Rectangle(132, 210, 760, 152);

    private static final int LINE_HEIGHT = 20;

    static Result finished(Outcome outcome, String summary) {
        String agreement = outcome.isContested()
                ? "contested: a seat that went unheard may have played on to another end"
                : outcome.isConfirmed() ? "confirmed by every player present" : "unconfirmed";
        return new Result("MATCH OVER", Theme.TEXT, summary, Wording.ticks(outcome.ticks()) + "  ·  " + agreement);
    }

    static Result failed(Outcome outcome) {
        return new Result(Wording.of(outcome.kind()).toUpperCase(Locale.ROOT), Theme.BAD, outcome.message(), "");
    }

    void draw(Widgets widgets, Rectangle area, String countdown) {
        widgets.box(area, Theme.PANEL, Theme.LINE);
        int middle = area.x + area.width / 2;
        int bottom = area.y + area.height - 14;
        Theme.centred(widgets.g(), title, Theme.HEADLINE, color, middle, area.y + 46);
        List<String> lines = widgets.wrap(text, Theme.BOLD, area.width - 2 * Widgets.MARGIN);
        int room = (area.height - 90) / LINE_HEIGHT;
        int shown = Math.min(room, lines.size());
        for (int line = 0; line < shown; line++) {
            String more = line == shown - 1 && shown < lines.size() ? " …" : "";
            int baseline = area.y + 74 + (room - shown) * LINE_HEIGHT / 2 + line * LINE_HEIGHT;
            Theme.centred(widgets.g(), lines.get(line) + more, Theme.BOLD, Theme.TEXT, middle, baseline);
        }
        Theme.centred(widgets.g(), footnote, Theme.SMALL, Theme.DIM, middle, bottom);
        Theme.rightAligned(
                widgets.g(), countdown, Theme.SMALL, Theme.CAUTION, area.x + area.width - Widgets.PADDING, bottom);
    }
}
