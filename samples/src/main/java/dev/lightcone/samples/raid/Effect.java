package dev.lightcone.samples.raid;

import dev.lightcone.actor.Actor;

/**
 * What a step emits as an actor leaves the field. The actor can't be found by then, so the effect has to carry a place;
 * that is rounded, so that a small correction seldom makes it another effect.
 *
 * @param detail the gold that was taken; for the other types a seat, or {@link Raid#NOBODY} for a monster
 */
record Effect(Type type, int x, int y, int detail) {
    private static final int GRAIN = 128;

    enum Type {
        BLAST,
        FALL,
        GOLD
    }

    static Effect at(Actor actor, Type type, int detail) {
        return new Effect(type, rounded(actor.x), rounded(actor.y), detail);
    }

    private static int rounded(int coordinate) {
        return (coordinate + GRAIN / 2) & -GRAIN;
    }
}
