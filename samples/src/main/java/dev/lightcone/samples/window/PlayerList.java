package dev.lightcone.samples.window;

import dev.lightcone.Lobby;
import dev.lightcone.Match;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.SeatStatus;
import dev.lightcone.samples.Waiting;
import dev.lightcone.samples.Wording;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.util.StringJoiner;

/** A lobby's seats: who has each, whether they are ready, and the host's buttons to kick them. */
final class PlayerList {
    private static final Rectangle AREA = new Rectangle(Widgets.MARGIN, 168, 560, 416);
    private static final int ROW_STEP = 61;
    private static final int SHOWN_ROWS = 6;

    private int firstSeat;

    static Rectangle row(int index) {
        return new Rectangle(
                AREA.x + Widgets.PADDING,
                AREA.y + Widgets.HEADING_HEIGHT + index * ROW_STEP,
                AREA.width - 2 * Widgets.PADDING,
                ROW_STEP - 7);
    }

    static Rectangle kickButton(Rectangle row) {
        return new Rectangle(row.x + row.width - 76, row.y + 12, 64, 30);
    }

    void update(Widgets widgets, Match<?> match) {
        int seats = match.lobby().rules().map(Rules::seats).orElse(0);
        int present = Waiting.count(match, SeatStatus.Presence.PRESENT);
        widgets.panel(AREA, seats == 0 ? "PLAYERS" : "PLAYERS  " + present + " / " + seats);
        firstSeat = widgets.scroll(AREA, firstSeat, seats, SHOWN_ROWS);
        for (int seat = firstSeat; seat < Math.min(seats, firstSeat + SHOWN_ROWS); seat++) {
            Rectangle row = row(seat - firstSeat);
            if (seat < match.lobby().players().size() && match.status(seat).presence() != SeatStatus.Presence.FREE) {
                updatePlayer(widgets, row, match, seat);
            } else {
                widgets.box(row, Theme.PANEL, Theme.LINE);
                badge(widgets.g(), row, seat, Theme.LINE, Theme.DIM);
                Theme.text(widgets.g(), "Open seat", Theme.BODY, Theme.DIM, row.x + 58, row.y + 32);
            }
        }
    }

    private static void updatePlayer(Widgets widgets, Rectangle row, Match<?> match, int seat) {
        Lobby lobby = match.lobby();
        Profile player = lobby.players().get(seat);
        boolean isOwn = seat == match.seat();
        Color color = Theme.seat(seat);
        widgets.box(row, Theme.fade(color, 0.08), Theme.fade(color, isOwn ? 0.7 : 0.2));
        badge(widgets.g(), row, seat, color, Theme.BACKGROUND);

        StringJoiner roles = new StringJoiner("  ·  ").add(seat == lobby.hostSeat() ? "host" : "guest");
        if (isOwn) {
            roles.add("you");
        }
        if (player.team() != 0) {
            roles.add("team " + player.team());
        }
        widgets.text(Wording.name(seat, player.name()), Theme.BOLD, Theme.TEXT, row.x + 58, row.y + 24, 270);
        Theme.text(widgets.g(), roles.toString(), Theme.SMALL, Theme.DIM, row.x + 58, row.y + 42);

        Rectangle kick = kickButton(row);
        boolean isHost = match.seat() >= 0 && match.seat() == lobby.hostSeat();
        drawState(widgets.g(), match, seat, isHost ? kick.x - 14 : kick.x + kick.width - 4, row.y + 32);
        if (isHost && !isOwn && widgets.button(kick, "Kick", Theme.BAD)) {
            lobby.kick(seat);
        }
    }

    private static void drawState(Graphics2D g, Match<?> match, int seat, int right, int baseline) {
        String state = "READY";
        Color color = Theme.GOOD;
        if (match.status(seat).presence() != SeatStatus.Presence.PRESENT) {
            state = "AWAY";
            color = Theme.DIM;
        } else if (match.status(seat).health() == SeatStatus.Health.SILENT) {
            state = "SILENT";
            color = Theme.BAD;
        } else if (match.phase() == Match.Phase.LOADING && match.lobby().isAwaited(seat)) {
            state = "LOADING";
            color = Theme.CAUTION;
        } else if (!match.lobby().isReady(seat)) {
            state = "NOT READY";
            color = Theme.CAUTION;
        }
        Theme.rightAligned(g, state, Theme.LABEL, color, right, baseline);
    }

    private static void badge(Graphics2D g, Rectangle row, int seat, Color fill, Color text) {
        g.setColor(fill);
        g.fillOval(row.x + 12, row.y + 10, 34, 34);
        Theme.centred(g, Integer.toString(seat), Theme.BOLD, text, row.x + 29, row.y + 32);
    }
}
