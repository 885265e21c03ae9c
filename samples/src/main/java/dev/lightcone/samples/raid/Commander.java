package dev.lightcone.samples.raid;

import dev.lightcone.Match;
import dev.lightcone.samples.window.Controls;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The player's keys and mouse. The selection is this peer's own business: only input and commands enter the match. */
final class Commander {
    /** Makes a click pick the soldier under it. */
    private static final int SLACK = 18;

    final BitSet selected = new BitSet();

    @Nullable
    Rectangle dragged;

    @Nullable
    Point aim;

    private final Camera camera;
    private long nextRocketTick;

    Commander(Camera camera) {
        this.camera = camera;
    }

    void control(Match<Raid> match, Controls controls) {
        match.input(Hero.walk(controls.walkX(), controls.walkY()));
        aim = controls.mouse();
        // The spare ticks keep a falling input delay from running this shot before the hero has reloaded.
        if (controls.isKeyDown(KeyEvent.VK_SPACE) && match.predictedTick() >= nextRocketTick) {
            match.submit(camera.toMap(controls.mouse()).encode());
            nextRocketTick = match.predictedTick() + Hero.RELOAD_TICKS + 4;
        }
        List<Squad> squads = Squad.of(match.predicted(), match.seat());
        select(squads, controls);
        if (controls.wasButtonPressed(MouseEvent.BUTTON3)) {
            Point click = controls.pressedAt();
            Place goal = Minimap.BOUNDS.contains(click) ? Minimap.toMap(click) : camera.toMap(click);
            march(match, squads, goal);
        }
    }

    private void select(List<Squad> squads, Controls controls) {
        for (int squad = 0; squad < Hero.SQUADS; squad++) {
            if (controls.wasKeyPressed(KeyEvent.VK_1 + squad)) {
                clearUnlessAdding(controls);
                selected.set(squad);
            }
        }
        boolean isOnTheField = !Minimap.BOUNDS.contains(controls.pressedAt());
        Rectangle box = new Rectangle(controls.pressedAt());
        box.add(controls.mouse());
        dragged = isOnTheField && controls.isButtonDown(MouseEvent.BUTTON1) ? new Rectangle(box) : null;
        if (isOnTheField && controls.wasButtonReleased(MouseEvent.BUTTON1)) {
            box.grow(SLACK, SLACK);
            clearUnlessAdding(controls);
            for (Squad squad : squads) {
                if (squad.soldiers().stream().anyMatch(it -> !it.isAway && box.contains(camera.toView(it)))) {
                    selected.set(squad.index());
                }
            }
        }
    }

    /** Puts the squads side by side. */
    private void march(Match<Raid> match, List<Squad> squads, Place goal) {
        int x = goal.x() - Soldier.RANGE * (selected.cardinality() - 1) / 2;
        for (Squad squad : squads) {
            if (selected.get(squad.index())) {
                match.submit(squad.march(new Place(x, goal.y())));
                x += Soldier.RANGE;
            }
        }
    }

    private void clearUnlessAdding(Controls controls) {
        if (!controls.isKeyDown(KeyEvent.VK_SHIFT)) {
            selected.clear();
        }
    }
}
