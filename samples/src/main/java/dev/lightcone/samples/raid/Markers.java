package dev.lightcone.samples.raid;

import dev.lightcone.samples.window.Theme;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.util.BitSet;

/** What lies under the actors: tents, the portals of those to come, and the selection with its goals. */
final class Markers {
    private Markers() {}

    static void draw(Graphics2D g, Camera camera, Scene scene, BitSet selected) {
        for (Scene.Army army : scene.armies()) {
            Hero hero = scene.raid().seat(army.seat());
            if (hero.isAway) {
                drawPortal(g, camera, Theme.seat(army.seat()), new Place(hero.startX, hero.startY), scene.moment());
            }
            for (int squad = 0; squad < Hero.SQUADS && scene.hasPlayer(army.seat()); squad++) {
                Place camp = RaidMap.camp(army.seat(), squad);
                drawTent(g, Theme.seat(army.seat()), Camera.pixels(camp.x()) - 80, Camera.pixels(camp.y()) + 20);
            }
        }
        for (Monster monster : scene.raid().coming(Monster.class)) {
            drawPortal(g, camera, Brush.MAGIC, Place.of(monster), scene.moment());
        }
        for (Squad squad : scene.squads()) {
            for (Soldier soldier : squad.soldiers()) {
                if (soldier.isAway) {
                    Place place = new Place(soldier.placeX(), soldier.placeY());
                    drawPortal(g, camera, Theme.seat(squad.seat()), place, scene.moment());
                }
            }
            if (squad.seat() == scene.seat() && selected.get(squad.index())) {
                drawGoal(g, squad);
            }
        }
        for (Figure figure : scene.figures()) {
            if (figure.actor() instanceof Soldier it && it.commander() == scene.seat() && selected.get(it.squad())) {
                Brush.trace(g, Color.WHITE, Brush.THIN, Brush.oval(figure.x(), figure.y(), 15, 7));
            }
        }
    }

    private static void drawTent(Graphics2D g, Color color, double x, double y) {
        Brush.fill(g, Brush.SHADOW, Brush.oval(x + 4, y, 38, 8));
        Brush.solid(g, color.darker(), Brush.polygon(x - 32, y, x, y - 42, x + 32, y));
        Brush.solid(g, color, Brush.polygon(x - 18, y + 2, x, y - 42, x + 18, y + 2));
        Brush.fill(g, Brush.INK, Brush.polygon(x - 8, y + 2, x, y - 22, x + 8, y + 2));
    }

    /** Fills the horizon that a spawn or a relocation takes. */
    private static void drawPortal(Graphics2D g, Camera camera, Color color, Place place, double moment) {
        double x = Camera.pixels(place.x());
        double y = Camera.pixels(place.y());
        if (camera.shows(x, y)) {
            Brush.fill(g, Theme.fade(color, 0.35), Brush.oval(x, y, 22, 11));
            for (int ring = 0; ring < 3; ring++) {
                double phase = (moment / 60 + ring / 3.0) % 1;
                Shape halo = Brush.oval(x, y - 26 * phase, 22 - 9 * phase, 11 - 5 * phase);
                Brush.trace(g, Theme.fade(color, 1 - phase), new BasicStroke(2), halo);
            }
        }
    }

    private static void drawGoal(Graphics2D g, Squad squad) {
        double x = Camera.pixels(squad.goal().x());
        double y = Camera.pixels(squad.goal().y());
        Place centre = squad.centre();
        Brush.line(g, Theme.fade(Color.WHITE, 0.3), 1.5f, Camera.pixels(centre.x()), Camera.pixels(centre.y()), x, y);
        Brush.line(g, Brush.INK, 2, x, y, x, y - 30);
        Brush.solid(g, Theme.seat(squad.seat()), Brush.polygon(x, y - 30, x + 18, y - 24, x, y - 17));
    }
}
