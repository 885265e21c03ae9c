package dev.lightcone.samples.raid;

import dev.lightcone.Turn;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Marches to the {@link Place} that an order names, shoots at the nearest enemy, and fetches the loot around its goal. */
final class Soldier extends Creature {
    static final int SQUAD_SIZE = 4;
    static final int HEALTH = 100;
    static final int DAMAGE = 4;
    static final int RANGE = 1_700;

    private static final int RELOAD_TICKS = 36;
    private static final int FORAGE = 1_900;
    private static final int[] FORMATION_X = {-380, 380, -240, 520};
    private static final int[] FORMATION_Y = {-230, -300, 340, 270};

    /** Its place in the army, from which follow its squad and its place in that. */
    int post;

    int goalX;
    int goalY;

    private boolean mustRelocate;

    static int squadOf(int post) {
        return post / SQUAD_SIZE;
    }

    int squad() {
        return squadOf(post);
    }

    int placeX() {
        return RaidMap.clamp(goalX + FORMATION_X[post % SQUAD_SIZE]);
    }

    int placeY() {
        return RaidMap.clamp(goalY + FORMATION_Y[post % SQUAD_SIZE]);
    }

    /** A recruit is born beside the hero, and its squad may be a minute away. It can book a jump once it steps. */
    void sendToItsSquad() {
        isAway = true;
        mustRelocate = true;
    }

    @Override
    protected void step(Turn turn) {
        if (mustRelocate) {
            mustRelocate = false;
            relocate(placeX(), placeY());
        }
        super.step(turn);
    }

    @Override
    int fullHealth() {
        return HEALTH;
    }

    @Override
    protected void onCommand(Turn turn, ByteBuffer command) {
        if (command.remaining() == Place.BYTES) {
            goalX = RaidMap.clamp(command.getInt());
            goalY = RaidMap.clamp(command.getInt());
        }
    }

    @Override
    void act(Turn turn) {
        Loot loot = lootToFetch();
        walkTowards(loot == null ? placeX() : loot.x, loot == null ? placeY() : loot.y, Hero.SPEED);
        // Each post has its own beat, so that a squad's fire is a rattle, and most ticks look for nobody.
        Creature enemy = (turn.tick() + 7L * post) % RELOAD_TICKS == 0 ? nearestEnemy(turn, RANGE) : null;
        if (enemy != null) {
            attackAt(turn, enemy.x, enemy.y);
            enemy.hurt(turn, DAMAGE);
        }
    }

    @Override
    void fall(Turn turn) {
        end();
    }

    /** Half of a squad keeps its formation. */
    private @Nullable Loot lootToFetch() {
        if (post % 2 == 0) {
            return null;
        }
        List<Loot> loot = near(Loot.class, SIGHT);
        for (int i = 0; i < loot.size(); i++) {
            if (Math.abs(loot.get(i).x - goalX) < FORAGE && Math.abs(loot.get(i).y - goalY) < FORAGE) {
                return loot.get(i);
            }
        }
        return null;
    }
}
