package dev.lightcone.samples.raid;

import dev.lightcone.Turn;
import dev.lightcone.actor.Actor;
import java.util.List;

/** Flies on fuel alone, and bursts at its aim, at an enemy, or when the fuel is spent. It spares its own side. */
final class Rocket extends Actor {
    static final int SPEED = 90;
    static final int RANGE = 3_600;
    static final int BLAST = 600;
    static final int DAMAGE = 40;

    private static final int FUSE = 220;

    int seat;
    int aimX;
    int aimY;

    void launch(int ownSeat, int targetX, int targetY) {
        radius = BLAST;
        seat = ownSeat;
        aimX = targetX;
        aimY = targetY;
    }

    @Override
    protected void step(Turn turn) {
        if ((x == aimX && y == aimY) || fuel() < SPEED || touchesAnEnemy(turn)) {
            burst(turn);
        } else {
            moveTowards(aimX, aimY, SPEED);
        }
    }

    private boolean touchesAnEnemy(Turn turn) {
        List<Creature> creatures = near(Creature.class, FUSE);
        for (int i = 0; i < creatures.size(); i++) {
            if (isEnemy(turn, creatures.get(i))) {
                return true;
            }
        }
        return false;
    }

    private void burst(Turn turn) {
        for (Creature creature : near(Creature.class, BLAST)) {
            if (isEnemy(turn, creature)) {
                creature.hurt(turn, DAMAGE);
            }
        }
        turn.emit(Effect.at(this, Effect.Type.BLAST, seat));
        end();
    }

    private boolean isEnemy(Turn turn, Creature creature) {
        return creature.commander() != seat && creature.isOnTheField(turn);
    }
}
