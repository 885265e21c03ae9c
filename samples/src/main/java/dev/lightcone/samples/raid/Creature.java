package dev.lightcone.samples.raid;

import dev.lightcone.Turn;
import dev.lightcone.actor.Actor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What heroes, soldiers and monsters share: health, enemies, and enough of what they last did to draw it. */
abstract class Creature extends Actor {
    /** The radius of a creature's sphere. */
    static final int SIGHT = 2_000;

    private static final long LONG_AGO = -1_000;

    int health;

    /** Off the field, waiting for its relocation. */
    boolean isAway;

    boolean isWalking;
    boolean facesLeft;
    long arrivedAtTick = LONG_AGO;
    long hurtAtTick = LONG_AGO;
    long attackedAtTick = LONG_AGO;
    int aimX;
    int aimY;

    abstract int fullHealth();

    /** Does a tick's worth while it is on the field. */
    abstract void act(Turn turn);

    abstract void fall(Turn turn);

    @Override
    protected void step(Turn turn) {
        isWalking = false;
        if (turn.arrival(number()) != null) {
            isAway = false;
            arrivedAtTick = turn.tick();
            health = fullHealth();
        }
        if (isAway || !hasJoined(turn)) {
            return;
        }
        // It lives out the tick of its last wound, so that a low number wins no duels.
        if (health == 0 && hurtAtTick < turn.tick()) {
            turn.emit(Effect.at(this, Effect.Type.FALL, commander()));
            fall(turn);
        } else {
            act(turn);
        }
    }

    final boolean isOnTheField(Turn turn) {
        return health > 0 && !isAway && hasJoined(turn);
    }

    final void hurt(Turn turn, int damage) {
        health = Math.max(0, health - damage);
        hurtAtTick = turn.tick();
    }

    final @Nullable Creature nearestEnemy(Turn turn, int distance) {
        List<Creature> creatures = near(Creature.class, distance);
        for (int i = 0; i < creatures.size(); i++) {
            Creature other = creatures.get(i);
            if (other.commander() != commander() && other.isOnTheField(turn)) {
                return other;
            }
        }
        return null;
    }

    final void walkTowards(int targetX, int targetY, int speed) {
        int fromX = x;
        int fromY = y;
        moveTowards(RaidMap.clamp(targetX), RaidMap.clamp(targetY), speed);
        isWalking = x != fromX || y != fromY;
        facesLeft = x == fromX ? facesLeft : x < fromX;
    }

    final boolean hasRested(Turn turn, int ticks) {
        return turn.tick() - attackedAtTick >= ticks;
    }

    final void attackAt(Turn turn, int targetX, int targetY) {
        attackedAtTick = turn.tick();
        aimX = targetX;
        aimY = targetY;
        facesLeft = targetX < x;
    }

    final void drop(int gold) {
        Loot loot = spawn(Loot.class);
        if (loot != null) {
            loot.radius = Loot.REACH;
            loot.gold = gold;
        }
    }

    /** An army waits unseen for a late joiner. Once it has had a player, it stays and defends itself. */
    private boolean hasJoined(Turn turn) {
        return commander() == Raid.NOBODY || turn.presence(commander()) != Turn.Presence.FREE;
    }
}
