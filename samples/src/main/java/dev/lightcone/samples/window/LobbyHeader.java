package dev.lightcone.samples.window;

import dev.lightcone.Lobby;
import dev.lightcone.Match;
import dev.lightcone.samples.Wording;
import java.awt.Font;
import java.awt.Rectangle;
import java.util.Locale;

/** The top of the lobby: the game, its rules, and the invitation to copy. */
final class LobbyHeader {
    static final Rectangle COPY = new Rectangle(860, 107, 120, 34);

    private static final Rectangle INVITATION = new Rectangle(Widgets.MARGIN, 96, 960, 56);
    private static final Font CODE = new Font(Font.MONOSPACED, Font.PLAIN, 14);

    private String copied = "";

    void update(Widgets widgets, Match<?> match) {
        Lobby lobby = match.lobby();
        String game = lobby.rules().map(Wording::game).orElse("lobby");
        widgets.text(game.toUpperCase(Locale.ROOT), Theme.HEADLINE, Theme.TEXT, Widgets.MARGIN, 56, INVITATION.width);
        String rules = lobby.rules()
                .map(known -> known.seats() + " seats  ·  " + Wording.pace(known))
                .orElse("looking for the host");
        String resumed = Wording.resumption(match).map(text -> "  ·  " + text).orElse("");
        widgets.text(rules + resumed, Theme.BODY, Theme.DIM, Widgets.MARGIN, 80, INVITATION.width);

        widgets.box(INVITATION, Theme.PANEL, Theme.LINE);
        int baseline = INVITATION.y + 33;
        int left = Widgets.PADDING
                + Theme.text(
                        widgets.g(), "INVITATION", Theme.LABEL, Theme.DIM, INVITATION.x + Widgets.PADDING, baseline);
        String code = match.invitation().orElse("");
        widgets.text(code, CODE, Theme.TEXT, left, baseline, COPY.x - Widgets.PADDING - left);
        if (code.isEmpty()) {
            widgets.disabledButton(COPY, "Copy");
        } else if (code.equals(copied)
                ? widgets.button(COPY, "Copied", Theme.GOOD)
                : widgets.button(COPY, "Copy", Theme.TEXT)) {
            copied = Clipboard.copy(code) ? code : "";
        }
    }
}
