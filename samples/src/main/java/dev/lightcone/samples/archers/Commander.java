package dev.lightcone.samples.archers;

import dev.lightcone.Match;
import dev.lightcone.math.Fixed;
import dev.lightcone.samples.window.Controls;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.util.BitSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The player's mouse. The selection is this peer's own business: only orders enter the match. */
final class Commander {
    final BitSet selected = new BitSet();

    @Nullable
    Rectangle dragged;

    void control(Match<Archers> match, Controls controls) {
        for (int index = selected.nextSetBit(0); index >= 0; index = selected.nextSetBit(index + 1)) {
            selected.set(index, match.game().archers.get(index).isStanding());
        }

        Rectangle box = new Rectangle(controls.pressedAt());
        box.add(controls.mouse());
        box.grow(4, 4); // so that a click picks the archer under it
        dragged = controls.isButtonDown(MouseEvent.BUTTON1) ? box : null;
        if (controls.wasButtonReleased(MouseEvent.BUTTON1)) {
            select(match, controls, a -> box.contains(Fixed.floor(a.place.x()), Fixed.floor(a.place.y())));
        } else if (controls.wasKeyPressed(KeyEvent.VK_A)) {
            select(match, controls, archer -> true);
        } else if (controls.wasKeyPressed(KeyEvent.VK_C)) {
            select(match, controls, archer -> archer.inCamp);
        }
        if (controls.wasButtonPressed(MouseEvent.BUTTON3) && !selected.isEmpty()) {
            march(match, controls.pressedAt());
        }
    }

    private void select(Match<Archers> match, Controls controls, Predicate<Archer> wanted) {
        if (!controls.isKeyDown(KeyEvent.VK_SHIFT)) {
            selected.clear();
        }
        for (int index = 0; index < Archers.COUNT; index++) {
            Archer archer = match.game().archers.get(index);
            if (archer.seat == match.seat() && archer.isStanding() && wanted.test(archer)) {
                selected.set(index);
            }
        }
    }

    private void march(Match<Archers> match, Point target) {
        Spot goal = Spot.of(target.x, target.y);
        Spot direction = match.game().group(match.seat(), selected).stream()
                .map(archer -> goal.minus(archer.place))
                .reduce(Spot.of(0, 0), Spot::plus);
        match.submit(Order.of(selected, goal, direction).encode());
    }
}
