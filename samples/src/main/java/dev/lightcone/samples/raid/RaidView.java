package dev.lightcone.samples.raid;

import dev.lightcone.Match;
import dev.lightcone.Setup;
import dev.lightcone.samples.window.Controls;
import dev.lightcone.samples.window.View;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.event.KeyEvent;
import java.util.List;

/** The raid's window: it makes a {@link Scene} of each frame, and has the painters draw that from the ground up. */
final class RaidView implements View<Raid> {
    private final Camera camera = new Camera();
    private final Focus focus = new Focus();
    private final Commander commander = new Commander(camera);
    private final Terrain terrain = new Terrain();
    private final Particles particles = new Particles(camera);
    private boolean showsCircles;
    private int followedSeat;

    @Override
    public void control(Match<Raid> match, Controls controls) {
        commander.control(match, controls);
    }

    @Override
    public void adjust(Controls controls) {
        showsCircles ^= controls.wasKeyPressed(KeyEvent.VK_C);
        focus.adjust(controls);
    }

    @Override
    public void onPredictedEffect(long tick, Object effect) {
        particles.add(tick, (Effect) effect);
    }

    @Override
    public void onCancelledEffect(long tick, Object effect) {
        particles.cancel(tick, (Effect) effect);
    }

    @Override
    public void draw(Graphics2D g, Match<Raid> match) {
        Scene scene = Scene.of(match);
        draw(g, scene, showsCircles ? Circles.cones(match, scene) : List.of(), !match.isOpen());
        Panels.drawMouse(g, commander.dragged, commander.aim);
    }

    @Override
    public void drawReplay(Graphics2D g, Setup setup, Raid raid, long tick, Controls controls) {
        adjust(controls);
        if (controls.wasKeyPressed(KeyEvent.VK_TAB)) {
            followedSeat = (followedSeat + 1) % setup.seats();
        }
        draw(g, Scene.of(setup, raid, tick, followedSeat), List.of(), raid.winner() != Raid.NOBODY);
    }

    @Override
    public String help() {
        return "WASD walks  ·  Space fires  ·  drag or 1-3 selects  ·  right click orders  ·  C circles";
    }

    private void draw(Graphics2D g, Scene scene, List<Circles.Cone> cones, boolean isOver) {
        focus.steer(camera, scene);
        Rectangle sight = camera.sight();
        Graphics2D map = (Graphics2D) g.create();
        map.translate(-sight.x, -sight.y);
        terrain.draw(map, sight);
        if (showsCircles) {
            Circles.draw(map, sight, scene, cones);
        }
        Markers.draw(map, camera, scene, commander.selected);
        for (Figure figure : scene.figures()) {
            if (camera.shows(figure.x(), figure.y())) {
                Sprites.draw(map, figure, scene);
            }
        }
        particles.draw(map, scene.moment());
        map.dispose();

        Minimap.draw(g, sight, scene, cones);
        Panels.draw(g, scene, commander.selected);
        if (isOver) {
            Panels.drawResult(g, scene);
        }
    }
}
