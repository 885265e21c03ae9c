package dev.lightcone.samples.brawler;

import dev.lightcone.samples.window.Theme;
import java.awt.Graphics2D;
import java.util.List;
import java.util.Locale;

/** The announcements. A round starts by the predicted game, as the buttons do, and ends by the confirmed one. */
final class Banners {
    private static final int FIGHT_SHOWN_TICKS = 30;
    private static final int BASELINE = 230;
    private static final int WINNER_BASELINE = 140;

    private Banners() {}

    static void draw(Graphics2D g, Brawler predicted, Brawler confirmed, List<Figure> figures) {
        if (predicted.phase == Brawler.Phase.INTRO) {
            boolean isFinal = Math.min(predicted.wins[0], predicted.wins[1]) == Brawler.ROUNDS_TO_WIN - 1;
            Theme.shout(g, isFinal ? "FINAL ROUND" : "ROUND " + predicted.round, 72, Theme.TEXT, BASELINE);
        } else if (predicted.phase == Brawler.Phase.FIGHT && predicted.phaseTicks < FIGHT_SHOWN_TICKS) {
            Theme.shout(g, "FIGHT!", 96, Theme.CAUTION, BASELINE);
        } else if (confirmed.phase == Brawler.Phase.ROUND_OVER) {
            Theme.shout(g, confirmed.isKnockOut() ? "K.O." : "TIME", 130, Theme.BAD, BASELINE);
        } else if (confirmed.phase == Brawler.Phase.MATCH_OVER) {
            drawWinner(g, confirmed, figures);
        }
    }

    private static void drawWinner(Graphics2D g, Brawler game, List<Figure> figures) {
        if (game.leader() == Brawler.NOBODY) {
            Theme.shout(g, "DRAW", 52, Theme.TEXT, WINNER_BASELINE);
            return;
        }
        Figure winner = figures.get(game.leader());
        String score = game.wins[winner.seat()] + " : " + game.wins[1 - winner.seat()];
        Theme.shout(g, winner.name().toUpperCase(Locale.ROOT) + " WON " + score, 52, winner.color(), WINNER_BASELINE);
    }
}
