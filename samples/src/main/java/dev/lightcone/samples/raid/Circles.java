package dev.lightcone.samples.raid;

import dev.lightcone.Match;
import dev.lightcone.samples.window.Theme;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.util.ArrayList;
import java.util.List;

/** The protocol's view of the field: every actor's sphere, and the cones of the rivals that run free. */
final class Circles {
    /** Everywhere that an actor's sphere could be by the tick in which the player's present input runs, in pixels. */
    record Cone(int seat, Ellipse2D circle) {}

    private Circles() {}

    static List<Cone> cones(Match<Raid> match, Scene scene) {
        long bindingTick =
                match.predictedTick() + match.status(match.viewpoint()).inputDelay();
        List<Cone> cones = new ArrayList<>();
        for (Creature unit : match.game().all(Creature.class)) {
            int seat = unit.commander();
            boolean isRival = seat != Raid.NOBODY && seat != match.viewpoint() && scene.hasPlayer(seat);
            if (isRival && !scene.armies().get(seat).isInLockstep()) {
                long unseenTicks = Math.max(0, bindingTick - match.frontier(unit.number()));
                long burst = Math.min(unit.fuel(), unseenTicks * (Rocket.SPEED - Hero.SPEED));
                double radius = Camera.pixels((double) (unit.radius + unseenTicks * Hero.SPEED + burst));
                cones.add(new Cone(seat, Brush.circle(Camera.pixels(unit.x), Camera.pixels(unit.y), radius)));
            }
        }
        return cones;
    }

    static void draw(Graphics2D g, Rectangle sight, Scene scene, List<Cone> cones) {
        for (Figure figure : scene.figures()) {
            Shape sphere = Brush.circle(figure.x(), figure.y(), Camera.pixels(figure.actor().radius));
            int seat = figure.actor().commander();
            boolean isInLockstep =
                    seat != Raid.NOBODY && scene.armies().get(seat).isInLockstep();
            if (sphere.intersects(sight)) {
                Brush.trace(g, Theme.fade(isInLockstep ? Theme.CAUTION : Brush.side(seat), 0.7), Brush.THIN, sphere);
            }
        }
        for (Cone cone : cones) {
            if (cone.circle.intersects(sight)) {
                Brush.trace(g, Theme.seat(cone.seat), Brush.DASHED, cone.circle);
            }
        }
    }
}
