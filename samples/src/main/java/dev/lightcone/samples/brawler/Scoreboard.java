package dev.lightcone.samples.brawler;

import dev.lightcone.samples.window.Theme;
import dev.lightcone.samples.window.View;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.util.List;

/** Health, the timer and combos as predicted, and the rounds won as confirmed. */
final class Scoreboard {
    private static final int MIDDLE = View.WIDTH / 2;
    private static final int GAP = 52;
    private static final int BAR_WIDTH = 430;
    private static final int BAR_TOP = 24;
    private static final int BAR_HEIGHT = 24;
    private static final int DRAIN_PER_FRAME = 6;
    private static final int LONGEST_NAME = 24;
    private static final Font TIMER = new Font(Font.SANS_SERIF, Font.BOLD, 38);
    private static final Color LOST = new Color(0xD9303E);

    /** Stays behind during a combo, to show what it has cost. */
    private final int[] trailingHealth = new int[Brawler.SEATS];

    static void drawNote(Graphics2D g, String note) {
        Theme.centred(g, note, Theme.SMALL, Theme.fade(Theme.TEXT, 0.7), MIDDLE, 88);
    }

    void draw(Graphics2D g, Brawler predicted, Brawler confirmed, List<Figure> figures) {
        for (Figure figure : figures) {
            int seat = figure.seat();
            int side = 2 * seat - 1;
            Fighter fighter = figure.fighter();
            int drain = fighter.comboHits > 0 && fighter.state != Fighter.State.DOWN ? 0 : DRAIN_PER_FRAME;
            trailingHealth[seat] = Math.max(fighter.health, trailingHealth[seat] - drain);
            Theme.panel(
                    g, MIDDLE + (seat == 0 ? -GAP - BAR_WIDTH : GAP) - 4, BAR_TOP - 4, BAR_WIDTH + 8, BAR_HEIGHT + 8);
            drawBar(g, side, trailingHealth[seat], LOST);
            drawBar(g, side, fighter.health, fighter.health > Fighter.FULL_HEALTH / 4 ? Theme.CAUTION : Color.WHITE);
            for (int round = 0; round < Brawler.ROUNDS_TO_WIN; round++) {
                int x = MIDDLE + side * (GAP + 10 + 24 * round);
                g.setColor(Theme.PANEL);
                g.fillOval(x - 9, 57, 18, 18);
                g.setColor(round < confirmed.wins[seat] ? figure.color() : Theme.LINE);
                g.fillOval(x - 6, 60, 12, 12);
            }
            String name = figure.name().substring(0, Math.min(figure.name().length(), LONGEST_NAME));
            drawAtTheEdge(g, side, name, Theme.BOLD, figure.color(), 72);
            Fighter rival = predicted.fighters[1 - seat];
            if (rival.comboHits > 1 && predicted.phase == Brawler.Phase.FIGHT) {
                drawAtTheEdge(g, side, rival.comboHits + " HITS", Theme.TITLE, Theme.CAUTION, 126);
            }
        }
        int seconds = (predicted.ticksLeft + Brawler.RULES.tickRate() - 1) / Brawler.RULES.tickRate();
        Theme.panel(g, MIDDLE - 38, 12, 76, 52);
        Theme.centred(g, Integer.toString(seconds), TIMER, seconds > 10 ? Theme.TEXT : Theme.BAD, MIDDLE, 52);
    }

    private static void drawBar(Graphics2D g, int side, int health, Color color) {
        int width = BAR_WIDTH * health / Fighter.FULL_HEALTH;
        g.setColor(color);
        g.fillRect(side < 0 ? MIDDLE - GAP - width : MIDDLE + GAP, BAR_TOP, width, BAR_HEIGHT);
    }

    private static void drawAtTheEdge(Graphics2D g, int side, String text, Font font, Color color, int baseline) {
        if (side < 0) {
            Theme.text(g, text, font, color, MIDDLE - GAP - BAR_WIDTH, baseline);
        } else {
            Theme.rightAligned(g, text, font, color, MIDDLE + GAP + BAR_WIDTH, baseline);
        }
    }
}
