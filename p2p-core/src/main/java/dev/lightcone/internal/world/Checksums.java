package dev.lightcone.internal.world;

import dev.lightcone.Rules;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.agrona.collections.Int2IntHashMap;

/**
 * Every actor's checksum after each recent step. The live instance writes them and the settled one confirms them;
 * they are then kept for a while, to pin a desync to its tick.
 */
public final class Checksums {
    /** How long after a checkpoint's successor its hashes may still be compared. */
    private static final int COMPARISON_SECONDS = 5;

    /** Bounds the memory for settled ticks, whatever the interval and the number of actors. */
    public static final int MAX_KEPT = 1 << 22;

    private final int actors;

    /** Rounded up, plus a tick from before the previous checkpoint, which shows that the peers still agreed then. */
    private final int intervalTicks;

    private final int keptTicks;
    private final Row[] rows;
    private long firstTick;

    /** One tick's checksums, by actor; 0 for one that didn't step. */
    private interface Row {
        int get(int actor);

        /** Returns, in any order, at least those whose checksum isn't 0. */
        IntStream actors();

        void put(long tick, int actor, int checksum);
    }

    /** Where every actor steps every tick. */
    private static final class FullRow implements Row {
        private final int[] checksums;

        FullRow(int actors) {
            checksums = new int[actors];
        }

        @Override
        public int get(int actor) {
            return checksums[actor];
        }

        @Override
        public IntStream actors() {
            return IntStream.range(0, checksums.length);
        }

        @Override
        public void put(long tick, int actor, int checksum) {
            checksums[actor] = checksum;
        }
    }

    /** Where numbers may be unused, and must cost nothing. */
    private static final class SparseRow implements Row {
        private final Int2IntHashMap checksums = new Int2IntHashMap(0);
        private long ownTick;

        @Override
        public int get(int actor) {
            return checksums.get(actor);
        }

        @Override
        public IntStream actors() {
            return checksums.keySet().stream().mapToInt(Integer::intValue);
        }

        @Override
        public void put(long tick, int actor, int checksum) {
            if (tick != ownTick) {
                ownTick = tick;
                checksums.clear();
            }
            if (checksum != 0) {
                checksums.put(actor, checksum);
            }
        }
    }

    Checksums(Rules rules, int actors, boolean mayBeUnused) {
        this.actors = actors;
        intervalTicks = (int) (rules.checkpointInterval().toMillis() * rules.tickRate() / 1000) + 2;
        keptTicks = Math.min(2 * intervalTicks + COMPARISON_SECONDS * rules.tickRate(), MAX_KEPT / Math.max(1, actors));
        rows = new Row[actors == 0 ? 0 : keptTicks + rules.horizonTicks()];
        Arrays.setAll(rows, slot -> mayBeUnused ? new SparseRow() : new FullRow(actors));
    }

    /** Returns how many actors have checksums: none in a plain game. */
    public int actors() {
        return actors;
    }

    /** Returns how many ticks of the interval before a checkpoint are still kept, with the world settled so far. */
    public int ticksBefore(long checkpointTick, long settledTick) {
        long oldestTick = Math.max(firstTick, settledTick - keptTicks);
        boolean isKept = actors > 0 && checkpointTick > oldestTick && checkpointTick <= settledTick;
        return isKept ? (int) Math.min(intervalTicks, checkpointTick - oldestTick) : 0;
    }

    /** Returns 32 bits of the actor's checksum after it stepped a tick that is kept. */
    public int get(long tick, int actor) {
        return row(tick).get(actor);
    }

    /** Returns in ascending order the actors that stepped a tick that is kept, but for any whose checksum was 0. */
    public IntStream actorsOf(long tick) {
        return row(tick).actors().filter(actor -> get(tick, actor) != 0).sorted();
    }

    void startAt(long tick) {
        firstTick = tick;
    }

    void put(long tick, int actor, long checksum) {
        row(tick).put(tick, actor, fold(checksum));
    }

    boolean matches(long tick, int actor, long checksum) {
        return get(tick, actor) == fold(checksum);
    }

    private Row row(long tick) {
        return rows[(int) (tick % rows.length)];
    }

    /** Multiplies first, so that equal changes to the two halves don't cancel. */
    private static int fold(long checksum) {
        return Long.hashCode(checksum * 0x9E3779B97F4A7C15L);
    }
}
