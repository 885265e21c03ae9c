package dev.lightcone.samples.archers;

import dev.lightcone.Profile;
import dev.lightcone.Setup;
import dev.lightcone.samples.Wording;
import dev.lightcone.samples.window.Theme;
import dev.lightcone.samples.window.View;
import java.awt.Graphics2D;
import java.util.Locale;

/** The strip below the field: each seat's army and time on the hill, and the time left. */
final class Scoreboard {
    private static final int TOP = Field.HEIGHT;
    private static final int CLOCK_WIDTH = 64;

    private Scoreboard() {}

    static void draw(Graphics2D g, Setup setup, Archers game, long tick, int ownSeat) {
        int width = Math.min(240, (View.WIDTH - CLOCK_WIDTH) / setup.seats());
        for (int seat = 0; seat < setup.seats(); seat++) {
            int x = 10 + seat * width;
            // Each panel covers whatever of a long name ran over from the one before.
            g.setColor(Theme.PANEL);
            g.fillRect(x - 10, TOP, View.WIDTH - x + 10, View.HEIGHT - TOP);
            g.setColor(Theme.seat(seat));
            g.fillRoundRect(x, TOP + 7, 4, 27, 4, 4);
            Theme.text(g, name(setup.profile(seat), seat, ownSeat), Theme.SMALL, Theme.seat(seat), x + 10, TOP + 17);
            int end = Theme.text(g, clock(game.scores[game.sides[seat]]), Theme.BOLD, Theme.TEXT, x + 10, TOP + 33);
            String army = game.standing(seat) + (width > 150 ? " standing" : "");
            Theme.text(g, army, Theme.SMALL, Theme.DIM, end + 8, TOP + 33);
        }
        long ticksLeft = Math.max(0, setup.rules().length().orElse(0) - tick);
        Theme.rightAligned(g, "time left", Theme.SMALL, Theme.DIM, View.WIDTH - 10, TOP + 17);
        Theme.rightAligned(g, clock(ticksLeft), Theme.BOLD, Theme.TEXT, View.WIDTH - 10, TOP + 33);
    }

    private static String name(Profile profile, int seat, int ownSeat) {
        String name = seat == ownSeat ? "you" : Wording.name(seat, profile.name());
        return profile.team() == 0 ? name : name + ", team " + profile.team();
    }

    private static String clock(long ticks) {
        long seconds = ticks / ArchersSample.TICK_RATE;
        return String.format(Locale.ROOT, "%d:%02d", seconds / 60, seconds % 60);
    }
}
