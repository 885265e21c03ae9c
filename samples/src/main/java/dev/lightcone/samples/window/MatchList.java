package dev.lightcone.samples.window;

import static java.util.stream.Collectors.joining;

import dev.lightcone.Listing;
import dev.lightcone.samples.Wording;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lets the player pick a match of the local network, or enter an invitation or an address. */
public final class MatchList {
    static final Rectangle JOIN_TYPED = Widgets.barButton(0);

    private static final Rectangle AREA = new Rectangle(Widgets.MARGIN, 96, 960, 488);
    private static final int ROW_STEP = 72;
    private static final int SHOWN_ROWS = 6;

    private final Screen screen;
    private final List<String> gameIds;
    private final boolean hasPassword;
    private final TextField field = new TextField(
            new Rectangle(Widgets.MARGIN, JOIN_TYPED.y, JOIN_TYPED.x - Widgets.MARGIN - 10, JOIN_TYPED.height),
            "Or paste an invitation, or type an address",
            500);
    private int firstRow;
    private String complaint = "";
    private @Nullable String choice;

    /** Creates a list that offers only matches of these games, and private ones only to a player with a password. */
    public MatchList(Screen screen, List<String> gameIds, boolean hasPassword) {
        this.screen = screen;
        this.gameIds = gameIds;
        this.hasPassword = hasPassword;
    }

    /** Draws, if a frame is due, and returns what to join if the player has just chosen. */
    public Optional<String> update(List<Listing> matches) {
        choice = null;
        if (screen.beginFrame()) {
            screen.paint(g -> update(new Widgets(g, screen.controls()), matches));
        }
        return Optional.ofNullable(choice);
    }

    /** Says why the last choice can't be joined. */
    public void complain(String reason) {
        complaint = reason;
    }

    static Rectangle joinButton(int index) {
        Rectangle row = row(index);
        return new Rectangle(row.x + row.width - 154, row.y + 15, 140, 34);
    }

    private static Rectangle row(int index) {
        return new Rectangle(
                AREA.x + Widgets.PADDING,
                AREA.y + Widgets.HEADING_HEIGHT + index * ROW_STEP,
                AREA.width - 2 * Widgets.PADDING,
                ROW_STEP - 8);
    }

    private void update(Widgets widgets, List<Listing> matches) {
        Graphics2D g = widgets.g();
        Theme.text(g, "JOIN A MATCH", Theme.HEADLINE, Theme.TEXT, Widgets.MARGIN, 56);
        if (complaint.isEmpty()) {
            Theme.text(g, "searching the local network  ·  Esc leaves", Theme.BODY, Theme.DIM, Widgets.MARGIN, 80);
        } else {
            widgets.text(complaint, Theme.BODY, Theme.BAD, Widgets.MARGIN, 80, AREA.width);
        }
        widgets.panel(AREA, "MATCHES  " + matches.size());
        if (matches.isEmpty()) {
            Theme.centred(
                    g, "No match has answered yet", Theme.BODY, Theme.DIM, View.WIDTH / 2, AREA.y + AREA.height / 2);
        }
        firstRow = widgets.scroll(AREA, firstRow, matches.size(), SHOWN_ROWS);
        for (int index = 0; index < Math.min(SHOWN_ROWS, matches.size()); index++) {
            updateRow(widgets, index, matches.get(firstRow + index));
        }
        StatusBar.drawBacking(g);
        field.update(widgets, () -> choice = field.text());
        if (field.text().isEmpty()) {
            widgets.disabledButton(JOIN_TYPED, "Join");
        } else if (widgets.mainButton(JOIN_TYPED, "Join")) {
            choice = field.text();
        }
    }

    private void updateRow(Widgets widgets, int index, Listing match) {
        Rectangle row = row(index);
        widgets.box(row, Theme.BACKGROUND, Theme.LINE);
        int upper = row.y + 27;
        int lower = row.y + 47;
        String game = Wording.game(match.rules()).toUpperCase(Locale.ROOT);
        widgets.text(game, Theme.BOLD, Theme.TEXT, row.x + 16, upper, 160);
        widgets.text(Wording.pace(match.rules()), Theme.SMALL, Theme.DIM, row.x + 16, lower, 160);
        String players = match.players().stream().map(Wording::listed).collect(joining(", "));
        widgets.text(players, Theme.BODY, Theme.TEXT, row.x + 190, upper, 380);
        widgets.text(match.address(), Theme.SMALL, Theme.DIM, row.x + 190, lower, 380);
        String state = match.isRunning() ? "RUNNING" : "IN ITS LOBBY";
        Theme.text(widgets.g(), state, Theme.LABEL, match.isRunning() ? Theme.CAUTION : Theme.GOOD, row.x + 590, upper);
        String seats = match.openSeats() + " of " + match.rules().seats() + " seats open";
        Theme.text(widgets.g(), seats, Theme.SMALL, Theme.DIM, row.x + 590, lower);

        Rectangle join = joinButton(index);
        if (!gameIds.contains(match.rules().gameId())) {
            widgets.disabledButton(join, "Another game");
        } else if (match.isPrivate() && !hasPassword) {
            widgets.disabledButton(join, "Private");
        } else if (match.openSeats() > 0
                ? widgets.mainButton(join, "Join")
                : widgets.button(join, "Rejoin", Theme.TEXT)) {
            choice = match.address();
        }
    }
}
