package dev.lightcone.internal.determinism;

import dev.lightcone.internal.desync.StateView;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.Checksums;
import dev.lightcone.internal.world.GameFault;
import dev.lightcone.internal.world.World;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first run's hash and checksums at the start and after every tick: what all other runs are held to. */
final class Trace implements Serializable {
    private static final long serialVersionUID = 1;

    private final List<byte[]> hashes = new ArrayList<>();
    private final List<long[]> checksums = new ArrayList<>();

    /** Returns how many ticks were completed; -1 if there isn't even a starting state. */
    int ticks() {
        return hashes.size() - 1;
    }

    void add(World<?> world, Checkpoint state) {
        hashes.add(state.hash().clone());
        checksums.add(hasChecksums(world) ? checksumsOf(world) : new long[0]);
    }

    /** Compares a world's settled state, which it has captured, with the first run's. */
    @Nullable
    Difference compare(World<?> world, Checkpoint state) {
        int ticks = (int) state.tick();
        int actor = hasChecksums(world) ? firstDiffering(checksums.get(ticks), checksumsOf(world)) : GameFault.NO_ACTOR;
        if (actor < 0 && Arrays.equals(hashes.get(ticks), state.hash())) {
            return null;
        }
        return new Difference(ticks - 1L, actor, "the state differs", StateView.of(state, world), null);
    }

    /** Returns the actors that stepped, each in the high bits above its checksum, so that unused numbers take no room. */
    private static long[] checksumsOf(World<?> world) {
        long tick = world.settledTick() - 1;
        Checksums kept = world.checksums();
        return kept.actorsOf(tick)
                .mapToLong(actor -> (long) actor << Integer.SIZE | Integer.toUnsignedLong(kept.get(tick, actor)))
                .toArray();
    }

    /** Returns false for a plain game, and for a world that hasn't stepped yet. */
    private static boolean hasChecksums(World<?> world) {
        return world.checksums().ticksBefore(world.settledTick(), world.settledTick()) > 0;
    }

    private static int firstDiffering(long[] expected, long[] actual) {
        int index = Arrays.mismatch(expected, actual);
        return index < 0
                ? GameFault.NO_ACTOR
                : (int) (Math.min(entry(expected, index), entry(actual, index)) >> Integer.SIZE);
    }

    private static long entry(long[] entries, int index) {
        return index < entries.length ? entries[index] : Long.MAX_VALUE;
    }
}
