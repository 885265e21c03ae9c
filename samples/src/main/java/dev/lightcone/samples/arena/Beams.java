package dev.lightcone.samples.arena;

import dev.lightcone.samples.window.Theme;
import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;

/** Recent shots. Each fades by its shooter's render time, so that a far fighter's beam appears where it is drawn. */
final class Beams {
    private static final int FADE_TICKS = 14;
    private static final int MOST_BEAMS = 128;

    private static final class Beam {
        final long tick;
        Arena.Shot shot;
        boolean isCancelled;

        /** Later than the tick for a rival's shot, which can't be guessed and so is heard of late. */
        double firstMoment = Double.NaN;

        Beam(long tick, Arena.Shot shot) {
            this.tick = tick;
            this.shot = shot;
        }
    }

    private final List<Beam> beams = new ArrayList<>();
    private final Camera camera;

    Beams(Camera camera) {
        this.camera = camera;
    }

    static Point2D towards(Point2D from, Point2D to, double distance) {
        double share = distance / Math.max(1, from.distance(to));
        return new Point2D.Double(
                from.getX() + share * (to.getX() - from.getX()), from.getY() + share * (to.getY() - from.getY()));
    }

    /** A shot that a correction turns from a hit into a miss, or back, goes on fading and doesn't flash again. */
    void add(long tick, Arena.Shot shot) {
        for (Beam beam : beams) {
            if (beam.tick == tick && beam.shot.shooter() == shot.shooter()) {
                beam.shot = shot;
                beam.isCancelled = false;
                return;
            }
        }
        if (beams.size() == MOST_BEAMS) {
            beams.remove(0);
        }
        beams.add(new Beam(tick, shot));
    }

    void cancel(long tick, Arena.Shot shot) {
        for (Beam beam : beams) {
            beam.isCancelled |= beam.tick == tick && beam.shot.equals(shot);
        }
    }

    void draw(Graphics2D g, List<Figure> figures) {
        for (Figure shooter : figures) {
            for (Beam beam : beams) {
                if (beam.shot.shooter() != shooter.seat()
                        || beam.isCancelled
                        || shooter.moment() < (double) beam.tick) {
                    continue;
                }
                if (Double.isNaN(beam.firstMoment)) {
                    beam.firstMoment = shooter.moment();
                }
                double age = (shooter.moment() - beam.firstMoment) / FADE_TICKS;
                if (age >= 0 && age < 1) {
                    draw(g, beam.shot, shooter, figures, age);
                }
            }
        }
    }

    private void draw(Graphics2D g, Arena.Shot shot, Figure shooter, List<Figure> figures, double age) {
        Point2D end = towards(shooter.position(), new Point(shot.aimX(), shot.aimY()), Arena.RANGE);
        for (Figure victim : figures) {
            if (victim.seat() == shot.victim()) {
                end = victim.position();
                g.setColor(Theme.fade(Theme.BAD, 0.6 * (1 - age)));
                g.fill(camera.circle(end, Fighter.RADIUS * (1.5 + 1.5 * age)));
            }
        }
        Line2D line = new Line2D.Double(camera.toView(shooter.position()), camera.toView(end));
        g.setStroke(new BasicStroke(7, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        g.setColor(Theme.fade(shooter.color(), 0.4 * (1 - age)));
        g.draw(line);
        g.setStroke(new BasicStroke(2));
        g.setColor(Theme.fade(Theme.TEXT, 1 - age));
        g.draw(line);
    }
}
