package dev.lightcone.samples.raid;

import dev.lightcone.Turn;
import dev.lightcone.math.RandomStream;

/** Guards a lair: it attacks whoever comes near, and leaves gold. No seat commands it, so every peer runs it. */
final class Monster extends Creature {
    static final int LEASH = 2_800;

    private static final int SCATTER = 800;
    private static final int REACH = 380;
    private static final int RELOAD_TICKS = 40;

    Breed breed = Breed.GOBLIN;
    private int lair;
    private int homeX;
    private int homeY;

    /** Makes it a monster of this lair. The middle one, which everybody wants, has the most ogres. */
    void settle(int ownLair, RandomStream random) {
        lair = ownLair;
        breed = random.nextInt(lair == RaidMap.MIDDLE ? 2 : 7) == 0 ? Breed.OGRE : Breed.GOBLIN;
        health = breed.health;
        radius = SIGHT;
        x = homeX = RaidMap.lairX(lair) - SCATTER + random.nextInt(2 * SCATTER);
        y = homeY = RaidMap.lairY(lair) - SCATTER + random.nextInt(2 * SCATTER);
    }

    @Override
    int fullHealth() {
        return breed.health;
    }

    @Override
    void act(Turn turn) {
        Creature prey = nearestEnemy(turn, SIGHT);
        if (prey == null || Math.abs(prey.x - homeX) > LEASH || Math.abs(prey.y - homeY) > LEASH) {
            walkTowards(homeX, homeY, breed.speed);
        } else if (Math.abs(prey.x - x) > REACH || Math.abs(prey.y - y) > REACH) {
            // Each keeps to its own side of the prey, or a pack would stand on one spot.
            int sideX = (homeX - RaidMap.lairX(lair)) * REACH / SCATTER;
            int sideY = (homeY - RaidMap.lairY(lair)) * REACH / SCATTER;
            walkTowards(prey.x + sideX, prey.y + sideY, breed.speed);
        } else if (hasRested(turn, RELOAD_TICKS)) {
            attackAt(turn, prey.x, prey.y);
            prey.hurt(turn, breed.damage);
        }
    }

    @Override
    void fall(Turn turn) {
        drop(breed.gold);
        announce(News.monsterFell(lair));
        end();
    }
}
