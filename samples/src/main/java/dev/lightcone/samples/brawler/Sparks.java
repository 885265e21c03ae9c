package dev.lightcone.samples.brawler;

import dev.lightcone.samples.window.Theme;
import dev.lightcone.samples.window.View;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sparks of recent hits, and the flash of a knock-out. */
final class Sparks {
    private static final int SPARK_TICKS = 16;
    private static final int FLASH_FRAMES = 14;
    private static final int RAYS = 9;
    private static final Color HIT = new Color(0xFFC53D);
    private static final Color BLOCK = new Color(0x9BE7FF);

    /** It ages from its first frame and not from its tick, since the rival's hits are heard of a round trip late. */
    private static final class Spark {
        final long tick;
        final Brawler.Hit hit;

        @Nullable
        Point2D place;

        double firstMoment;

        Spark(long tick, Brawler.Hit hit) {
            this.tick = tick;
            this.hit = hit;
        }
    }

    private final List<Spark> sparks = new ArrayList<>();
    private int flashFramesLeft;

    void add(long tick, Brawler.Hit hit) {
        sparks.add(new Spark(tick, hit));
    }

    void cancel(long tick, Brawler.Hit hit) {
        sparks.removeIf(spark -> spark.tick == tick && spark.hit.equals(hit));
    }

    void flash() {
        flashFramesLeft = FLASH_FRAMES;
    }

    void draw(Graphics2D g, List<Figure> figures, double moment) {
        sparks.removeIf(spark -> spark.place != null && Math.abs(moment - spark.firstMoment) >= SPARK_TICKS);
        for (Spark spark : sparks) {
            if (spark.place == null) {
                spark.place =
                        contact(figures.get(1 - spark.hit.victim()), figures.get(spark.hit.victim()), spark.hit.move());
                spark.firstMoment = moment;
            }
            Graphics2D centred = (Graphics2D) g.create();
            centred.translate(spark.place.getX(), spark.place.getY());
            centred.rotate((double) spark.tick);
            draw(centred, spark.hit, Math.abs(moment - spark.firstMoment) / SPARK_TICKS);
            centred.dispose();
        }
        if (flashFramesLeft > 0) {
            g.setColor(Theme.fade(Color.WHITE, 0.6 * flashFramesLeft-- / FLASH_FRAMES));
            g.fillRect(0, 0, View.WIDTH, View.HEIGHT);
        }
    }

    private static Point2D contact(Figure attacker, Figure victim, Move move) {
        double front = Math.signum(attacker.x() - victim.x()) * Fighter.HALF_WIDTH * 0.7;
        double height = Math.min(attacker.y() + (move.bottom + move.top) / 2.0, victim.y() + 1900);
        return new Point2D.Double(
                victim.viewX() + front / Figure.UNITS_PER_PIXEL, Scenery.FLOOR - height / Figure.UNITS_PER_PIXEL);
    }

    private static void draw(Graphics2D g, Brawler.Hit hit, double age) {
        double size = (hit.move().weight == Move.Weight.LIGHT ? 44 : 68) * (0.55 + 0.7 * Math.sqrt(age));
        g.setColor(Theme.fade(hit.isBlocked() ? BLOCK : HIT, 1.6 * (1 - age)));
        g.setStroke(new BasicStroke((float) (6 - 5 * age), BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        if (hit.isBlocked()) {
            g.draw(new Ellipse2D.Double(-0.7 * size, -0.7 * size, 1.4 * size, 1.4 * size));
        } else {
            g.fill(star(size * (1 - age * age)));
            for (int ray = 0; ray < RAYS; ray++) {
                g.rotate(2 * Math.PI / RAYS);
                g.draw(new Line2D.Double(size * (0.7 + 0.6 * age), 0, size * (1.1 + 0.3 * age), 0));
            }
        }
        g.setColor(Color.WHITE);
        g.fill(star(0.6 * size * (1 - age)));
    }

    private static Path2D star(double radius) {
        Path2D star = new Path2D.Double();
        star.moveTo(radius, 0);
        for (int i = 1; i < 2 * RAYS; i++) {
            double length = radius * (i % 2 == 1 ? 0.36 : i % 4 == 0 ? 1 : 0.72);
            star.lineTo(length * Math.cos(Math.PI * i / RAYS), length * Math.sin(Math.PI * i / RAYS));
        }
        return star;
    }
}
