package dev.lightcone.samples.brawler;

/** Where two fighters touch: hit boxes against hurt boxes, and bodies that push each other. */
final class Boxes {
    private static final int STANDING_HEIGHT = 2200;
    private static final int CROUCHING_HEIGHT = 1600;
    private static final int TUCKED_FEET = 400;

    /** A fighter that is this much higher passes over the other. */
    private static final int CLEARANCE = 1300;

    private Boxes() {}

    /** Returns whether an attack connects in this tick, blocked or not. Each does so once. */
    static boolean connects(Fighter attacker, Fighter victim) {
        Move move = attacker.move;
        int ahead = (victim.x - attacker.x) * attacker.facing;
        int bottom = victim.y > 0 ? victim.y + TUCKED_FEET : 0;
        int top = victim.y + (victim.isCrouching ? CROUCHING_HEIGHT : STANDING_HEIGHT);
        return attacker.isActive()
                && !attacker.hasConnected
                && victim.canBeHit()
                && ahead >= -Fighter.HALF_WIDTH
                && ahead <= range(move)
                && attacker.y + move.bottom <= top
                && attacker.y + move.top >= bottom;
    }

    /** Returns the greatest distance between two fighters at which a move connects. */
    static int range(Move move) {
        return move.reach + Fighter.HALF_WIDTH;
    }

    static void separate(Fighter one, Fighter other) {
        if (Math.abs(one.x - other.x) < 2 * Fighter.HALF_WIDTH && Math.abs(one.y - other.y) < CLEARANCE) {
            int side = one.x == other.x ? one.facing : Integer.signum(other.x - one.x);
            int limit = Fighter.WALL - Fighter.HALF_WIDTH;
            int middle = Math.max(-limit, Math.min(limit, (one.x + other.x) / 2));
            one.x = middle - side * Fighter.HALF_WIDTH;
            other.x = middle + side * Fighter.HALF_WIDTH;
        }
    }
}
