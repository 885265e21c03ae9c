package dev.lightcone.samples.archers;

import dev.lightcone.math.Fixed;
import dev.lightcone.samples.window.Theme;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.util.BitSet;

/** Draws the battle, in doubles: nothing here flows back into the game. */
final class BattlePainter {
    private static final Color ARROW = new Color(0xFFF6DC);

    private final Sprites sprites = new Sprites();

    void drawGround(Graphics2D g, Archers game) {
        sprites.draw(g, new Scenery(game.field.woods), onScreen(Field.HILL));
        int holder = game.holder();
        Scenery.drawRing(g, holder < 0 ? Color.WHITE : Theme.seat(holder));
    }

    void drawPlaces(Graphics2D g, Formation formation, int size) {
        for (int index = 0; index < size; index++) {
            sprites.draw(g, new Figure(Figure.Look.PLACE, 0, 0), onScreen(formation.place(index)));
        }
    }

    /** Draws everyone at {@code progress}, from 0 to 1, through the last tick. */
    void drawArmies(Graphics2D g, Archers game, double progress, BitSet selected, BitSet saluting) {
        for (Archer archer : game.archers) {
            if (!archer.isStanding()) {
                sprites.draw(g, Figure.of(Figure.Look.FALLEN, archer), onScreen(archer.place));
            }
        }
        for (int index = 0; index < Archers.COUNT; index++) {
            Archer archer = game.archers.get(index);
            if (archer.isStanding()) {
                Figure.Look look = saluting.get(index)
                        ? Figure.Look.SALUTING
                        : selected.get(index) ? Figure.Look.SELECTED : Figure.Look.STANDING;
                sprites.draw(g, Figure.of(look, archer), between(archer.lastPlace, archer.place, progress));
            }
        }
        drawArrows(g, game, progress);
    }

    private static void drawArrows(Graphics2D g, Archers game, double progress) {
        g.setStroke(new BasicStroke(1));
        for (Archer archer : game.archers) {
            if (archer.flightLeft > 0) {
                double flown = (Archer.FLIGHT - 1 - archer.flightLeft + progress) / (Archer.FLIGHT - 1);
                double tail = Math.max(0, flown - 0.04);
                g.setColor(ARROW);
                g.draw(new Line2D.Double(inFlight(archer, tail), inFlight(archer, flown)));
            }
        }
    }

    private static Point2D inFlight(Archer archer, double flown) {
        Point2D ground = between(archer.shotFrom, archer.aim, flown);
        return new Point2D.Double(ground.getX(), ground.getY() - 110 * flown * (1 - flown));
    }

    static Point2D between(Spot from, Spot to, double share) {
        Point2D a = onScreen(from);
        Point2D b = onScreen(to);
        return new Point2D.Double(a.getX() + (b.getX() - a.getX()) * share, a.getY() + (b.getY() - a.getY()) * share);
    }

    static Point2D onScreen(Spot place) {
        return new Point2D.Double(Fixed.toDouble(place.x()), Fixed.toDouble(place.y()));
    }
}
