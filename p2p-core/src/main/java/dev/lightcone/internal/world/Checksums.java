package dev.lightcone.internal.world;

import dev.lightcone.Rules;

/**
 * Every actor's checksum after each recent step. The live instance writes them and the settled one confirms them;
 * they are then kept for a while, to pin a desync to its tick.
 */
public final class Checksums {
    /** How long after a checkpoint's successor its hashes may still be compared. */
    private static final long COMPARISON_MS = 5_000;

    private static final int MAX_KEPT_CHECKSUMS = 1 << 22;

    private final int actors;
    private final int keptTicks;
    private final int[][] rows;
    private long firstTick;

    Checksums(Rules rules, int actors) {
        this.actors = actors;
        long keptMs = 2 * rules.checkpointInterval().toMillis() + COMPARISON_MS;
        keptTicks = (int) Math.min(keptMs * rules.tickRate() / 1000 + 1, MAX_KEPT_CHECKSUMS / Math.max(1, actors));
        rows = new int[actors == 0 ? 0 : keptTicks + rules.horizonTicks()][actors];
    }

    /** Returns how many actors have checksums: none in a plain game. */
    public int actors() {
        return actors;
    }

    /** Returns the first tick whose checksums are still kept, when the world has settled so far. */
    public long oldestTick(long settledTick) {
        return Math.max(firstTick, settledTick - keptTicks);
    }

    /** Returns 32 bits of the actor's checksum after it stepped a tick that is kept. */
    public int get(long tick, int actor) {
        return row(tick)[actor];
    }

    void startAt(long tick) {
        firstTick = tick;
    }

    void put(long tick, int actor, long checksum) {
        row(tick)[actor] = fold(checksum);
    }

    boolean matches(long tick, int actor, long checksum) {
        return get(tick, actor) == fold(checksum);
    }

    private int[] row(long tick) {
        return rows[(int) (tick % rows.length)];
    }

    /** Multiplies first, so that equal changes to the two halves don't cancel. */
    private static int fold(long checksum) {
        return Long.hashCode(checksum * 0x9E3779B97F4A7C15L);
    }
}
