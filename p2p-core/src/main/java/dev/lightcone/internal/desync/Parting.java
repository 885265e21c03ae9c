package dev.lightcone.internal.desync;

/**
 * The first step after which two peers' checksums differ.
 *
 * @param actor the lowest actor that differs, or -1 if none does, in which case the tick is the checkpoint's
 * @param isExact whether the step before is known to have agreed
 */
record Parting(long tick, int actor, boolean isExact) {
    static Parting unknown(Evidence mine) {
        return new Parting(mine.checkpoint().tick(), -1, false);
    }

    /** Compares two sides of one checkpoint, whose states last agreed at a tick. */
    static Parting between(Evidence mine, Evidence theirs, long agreedTick) {
        long firstTick = Math.max(mine.firstTick(), theirs.firstTick());
        for (long tick = firstTick; tick < mine.checkpoint().tick(); tick++) {
            for (int actor = 0; actor < mine.actors(); actor++) {
                if (mine.checksum(tick, actor) != theirs.checksum(tick, actor)) {
                    return new Parting(tick, actor, tick > firstTick || tick == agreedTick);
                }
            }
        }
        return unknown(mine);
    }

    String describe(long agreedTick) {
        if (actor < 0) {
            return "First differing tick: from " + Math.min(agreedTick, tick) + " to " + Math.max(0, tick - 1)
                    + "\nActor: unknown; no actor's checksum shows the difference, or the game has none\n";
        }
        return "First differing tick: " + tick + (isExact ? "" : " or earlier") + "\nActor: " + actor + "\n";
    }
}
