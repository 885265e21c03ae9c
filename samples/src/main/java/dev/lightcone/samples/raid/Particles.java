package dev.lightcone.samples.raid;

import dev.lightcone.samples.window.Theme;
import java.awt.Color;
import java.awt.Graphics2D;
import java.util.ArrayList;
import java.util.List;

/** Shows effects from when they are heard of, and takes back those that didn't happen. */
final class Particles {
    private static final int LIFE_TICKS = 36;
    private static final int SHARDS = 10;

    private record Heard(long tick, Effect effect, double moment) {}

    private final List<Heard> heard = new ArrayList<>();
    private final Camera camera;
    private double now;

    Particles(Camera camera) {
        this.camera = camera;
    }

    void add(long tick, Effect effect) {
        heard.add(new Heard(tick, effect, now));
    }

    void cancel(long tick, Effect effect) {
        heard.removeIf(it -> it.tick == tick && it.effect.equals(effect));
    }

    void draw(Graphics2D g, double moment) {
        now = moment;
        // A replay's moment may jump back.
        heard.removeIf(it -> Math.abs(moment - it.moment) > LIFE_TICKS);
        for (Heard it : heard) {
            double x = Camera.pixels(it.effect.x());
            double y = Camera.pixels(it.effect.y()) - 12;
            double age = Math.max(0, moment - it.moment) / LIFE_TICKS;
            if (camera.shows(x, y)) {
                switch (it.effect.type()) {
                    case BLAST -> drawBlast(g, x, y, age);
                    case FALL -> drawShards(g, Brush.side(it.effect.detail()), x, y, age, 34);
                    case GOLD ->
                        Brush.label(
                                g,
                                "+" + it.effect.detail(),
                                Theme.TITLE,
                                Theme.fade(Brush.GOLD, 2 - 2 * age),
                                x,
                                y - 20 - 36 * age);
                }
            }
        }
    }

    private static void drawBlast(Graphics2D g, double x, double y, double age) {
        double radius = Camera.pixels(Rocket.BLAST) * (1 - Math.pow(1 - age, 4));
        for (int puff = 0; puff < 7; puff++) {
            double puffX = x + 0.55 * radius * Math.cos(0.9 * puff + x);
            double puffY = y + 0.45 * radius * Math.sin(0.9 * puff + x) - 10 * age;
            Brush.fill(g, Theme.fade(Color.DARK_GRAY, 0.5 - 0.5 * age), Brush.circle(puffX, puffY - 4, 0.42 * radius));
            Brush.fill(g, Theme.fade(new Color(0xFF7A22), 1.3 - 2 * age), Brush.circle(puffX, puffY, 0.34 * radius));
        }
        Brush.fill(g, Theme.fade(new Color(0xFFF0A0), 1.4 - 2.6 * age), Brush.circle(x, y, 0.48 * radius));
        drawShards(g, Brush.GOLD, x, y, age, 80);
    }

    private static void drawShards(Graphics2D g, Color color, double x, double y, double age, double reach) {
        for (int shard = 0; shard < SHARDS; shard++) {
            double angle = 2.4 * shard + y;
            double distance = reach * Math.sqrt(age) * (0.5 + 0.5 * shard / SHARDS);
            double drop = 18 * age * age;
            Brush.fill(
                    g,
                    Theme.fade(color, 1.5 - 1.5 * age),
                    Brush.circle(x + distance * Math.cos(angle), y + distance * Math.sin(angle) + drop, 4 - 3 * age));
        }
    }
}
