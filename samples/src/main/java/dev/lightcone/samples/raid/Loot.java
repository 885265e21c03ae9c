package dev.lightcone.samples.raid;

import dev.lightcone.Turn;
import dev.lightcone.actor.Actor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gold on the ground. It does the looking itself, so that the nearest raider gets it, and not the lowest number. */
final class Loot extends Actor {
    static final int REACH = 260;
    static final int LIFE_TICKS = 20 * 60;

    /** Lets it be seen before it is taken. */
    static final int FALL_TICKS = 24;

    int gold;
    int age;

    @Override
    protected void step(Turn turn) {
        Creature finder = ++age < FALL_TICKS ? null : nearestRaider(turn);
        if (finder != null) {
            announce(News.gold(finder.commander(), gold));
            turn.emit(Effect.at(this, Effect.Type.GOLD, gold));
            end();
        } else if (age == LIFE_TICKS) {
            end();
        }
    }

    private @Nullable Creature nearestRaider(Turn turn) {
        List<Creature> creatures = near(Creature.class, REACH);
        for (int i = 0; i < creatures.size(); i++) {
            Creature creature = creatures.get(i);
            if (creature.commander() != Raid.NOBODY && creature.isOnTheField(turn)) {
                return creature;
            }
        }
        return null;
    }
}
