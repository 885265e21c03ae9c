package dev.lightcone.samples.raid;

/** The sorts of monster. */
enum Breed {
    GOBLIN(36, 15, 5, 1),
    OGRE(130, 9, 12, 4);

    final int health;
    final int speed;
    final int damage;
    final int gold;

    Breed(int health, int speed, int damage, int gold) {
        this.health = health;
        this.speed = speed;
        this.damage = damage;
        this.gold = gold;
    }
}
