package dev.lightcone.internal.determinism;

import dev.lightcone.internal.desync.StateView;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.GameFault;
import dev.lightcone.internal.world.World;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The first run's hash and checksums at the start and after every tick: what all other runs are held to. */
final class Trace implements Serializable {
    private static final long serialVersionUID = 1;

    private final List<byte[]> hashes = new ArrayList<>();
    private final List<int[]> checksums = new ArrayList<>();

    /** Returns how many ticks were completed; -1 if there isn't even a starting state. */
    int ticks() {
        return hashes.size() - 1;
    }

    void add(World<?> world, Checkpoint state) {
        hashes.add(state.hash().clone());
        checksums.add(checksumsOf(world));
    }

    /** Compares a world's settled state, which it has captured, with the first run's. */
    @Nullable
    Difference compare(World<?> world, Checkpoint state) {
        int ticks = (int) state.tick();
        int[] actual = checksumsOf(world);
        int actor = actual.length == 0 ? GameFault.NO_ACTOR : Arrays.mismatch(checksums.get(ticks), actual);
        if (actor < 0 && Arrays.equals(hashes.get(ticks), state.hash())) {
            return null;
        }
        return new Difference(ticks - 1L, actor, "the state differs", StateView.of(state, world), null);
    }

    /** Returns nothing for a plain game, or for a world that hasn't stepped yet. */
    private static int[] checksumsOf(World<?> world) {
        long ticks = world.settledTick();
        int actors = world.checksums().ticksBefore(ticks, ticks) > 0 ? world.actors() : 0;
        return IntStream.range(0, actors)
                .map(actor -> world.checksums().get(ticks - 1, actor))
                .toArray();
    }
}
