package dev.lightcone.samples.raid;

import dev.lightcone.samples.window.Theme;
import dev.lightcone.samples.window.View;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What lies over the field: the gold, the health of the hero and the squads, the mouse, and the result. */
final class Panels {
    private static final int MARGIN = 12;
    private static final int WIDTH = 168;
    private static final int CARD_WIDTH = 92;
    private static final int CARD_TOP = View.HEIGHT - 84;
    private static final int LONGEST_NAME = 12;
    private static final int BANNER_BASELINE = 130;

    private Panels() {}

    static void draw(Graphics2D g, Scene scene, BitSet selected) {
        drawGold(g, scene);
        drawHero(g, scene);
        for (int squad = 0; squad < Hero.SQUADS; squad++) {
            drawSquad(g, scene, squad, selected.get(squad));
        }
        // The window writes its help here.
        g.setColor(Theme.fade(Theme.PANEL, 0.92));
        g.fillRect(0, View.HEIGHT - 30, View.WIDTH, 30);
    }

    static void drawMouse(Graphics2D g, @Nullable Rectangle dragged, @Nullable Point aim) {
        if (dragged != null) {
            Brush.fill(g, Theme.fade(Color.WHITE, 0.12), dragged);
            Brush.trace(g, Color.WHITE, Brush.THIN, dragged);
        } else if (aim != null) {
            Brush.trace(g, Color.WHITE, Brush.THIN, Brush.circle(aim.x, aim.y, 9));
        }
    }

    static void drawResult(Graphics2D g, Scene scene) {
        int leader = scene.confirmed().leader();
        if (leader == Raid.NOBODY) {
            Theme.shout(g, "DRAW", 52, Theme.TEXT, BANNER_BASELINE);
        } else {
            String name = shortName(scene.armies().get(leader)).toUpperCase(Locale.ROOT);
            String verdict = scene.confirmed().winner() == leader ? " WON" : " LED";
            Theme.shout(g, name + verdict, 52, Theme.seat(leader), BANNER_BASELINE);
        }
    }

    private static void drawGold(Graphics2D g, Scene scene) {
        int[] gold = scene.confirmed().gold;
        List<Scene.Army> ranking = scene.armies().stream()
                .filter(army -> scene.hasPlayer(army.seat()))
                .sorted(Comparator.comparingInt(army -> -gold[army.seat()]))
                .toList();
        Theme.panel(g, MARGIN, MARGIN, WIDTH, 34 + 28 * ranking.size());
        int baseline = MARGIN + 20;
        Brush.solid(g, Brush.GOLD, Brush.circle(2 * MARGIN + 5, baseline - 4.5, 5.5));
        Theme.text(g, "first to " + Raid.GOLD_TO_WIN, Theme.SMALL, Theme.DIM, 2 * MARGIN + 16, baseline);
        baseline -= 6;
        for (Scene.Army army : ranking) {
            baseline += 28;
            Color color = Theme.seat(army.seat());
            Theme.text(g, shortName(army), Theme.BOLD, color, 2 * MARGIN, baseline);
            Theme.rightAligned(g, Integer.toString(gold[army.seat()]), Theme.BOLD, Theme.TEXT, WIDTH, baseline);
            double share = (double) gold[army.seat()] / Raid.GOLD_TO_WIN;
            Brush.bar(g, color, share, 2 * MARGIN, baseline + 5, WIDTH - 2 * MARGIN, 3);
        }
    }

    private static void drawHero(Graphics2D g, Scene scene) {
        Hero hero = scene.raid().seat(scene.seat());
        Theme.panel(g, MARGIN, CARD_TOP, WIDTH, 46);
        Theme.text(g, hero.isAway ? "hero, returning" : "hero", Theme.SMALL, Theme.TEXT, 2 * MARGIN, CARD_TOP + 17);
        double loaded = (scene.moment() - (double) hero.attackedAtTick) / Hero.RELOAD_TICKS;
        Brush.bar(g, Theme.GOOD, (double) hero.health / Hero.HEALTH, 2 * MARGIN, CARD_TOP + 24, WIDTH - 2 * MARGIN, 7);
        Brush.bar(g, Theme.CAUTION, loaded, 2 * MARGIN, CARD_TOP + 35, WIDTH - 2 * MARGIN, 3);
    }

    private static void drawSquad(Graphics2D g, Scene scene, int index, boolean isSelected) {
        int left = MARGIN + WIDTH + 6 + index * (CARD_WIDTH + 6);
        Theme.panel(g, left, CARD_TOP, CARD_WIDTH, 46);
        if (isSelected) {
            Brush.trace(g, Color.WHITE, Brush.THIN, Brush.box(left, CARD_TOP, CARD_WIDTH, 46, 10));
        }
        Theme.text(g, "squad " + (index + 1), Theme.SMALL, Theme.TEXT, left + 10, CARD_TOP + 17);
        scene.squads().stream()
                .filter(squad -> squad.seat() == scene.seat() && squad.index() == index)
                .flatMap(squad -> squad.soldiers().stream())
                .forEach(soldier -> {
                    double share = (double) soldier.health / Soldier.HEALTH;
                    int x = left + 10 + 19 * (soldier.post % Soldier.SQUAD_SIZE);
                    Brush.bar(g, soldier.isAway ? Theme.DIM : Theme.GOOD, share, x, CARD_TOP + 26, 15, 10);
                });
    }

    private static String shortName(Scene.Army army) {
        return army.name().substring(0, Math.min(army.name().length(), LONGEST_NAME));
    }
}
