package dev.lightcone.samples.raid;

import dev.lightcone.samples.window.Controls;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import org.jspecify.annotations.Nullable;

/** What the camera follows: the hero, a squad, or a place that was picked on the minimap. */
final class Focus {
    private static final int NO_SQUAD = -1;

    private int squad = NO_SQUAD;
    private @Nullable Place place;

    void adjust(Controls controls) {
        for (int index = 0; index < Hero.SQUADS; index++) {
            if (controls.wasKeyPressed(KeyEvent.VK_1 + index)) {
                lookAt(index, null);
            }
        }
        if (controls.isButtonDown(MouseEvent.BUTTON1) && Minimap.BOUNDS.contains(controls.pressedAt())) {
            lookAt(NO_SQUAD, Minimap.toMap(controls.mouse()));
        }
        if (controls.wasKeyPressed(KeyEvent.VK_H) || controls.walkX() != 0 || controls.walkY() != 0) {
            lookAt(NO_SQUAD, null);
        }
    }

    void steer(Camera camera, Scene scene) {
        Place target = scene.squads().stream()
                .filter(it -> it.seat() == scene.seat() && it.index() == squad)
                .findAny()
                .map(Squad::centre)
                .orElse(place);
        if (target == null) {
            Figure hero = scene.hero();
            camera.follow(hero.x(), hero.y());
        } else {
            camera.follow(Camera.pixels(target.x()), Camera.pixels(target.y()));
        }
    }

    private void lookAt(int newSquad, @Nullable Place newPlace) {
        squad = newSquad;
        place = newPlace;
    }
}
