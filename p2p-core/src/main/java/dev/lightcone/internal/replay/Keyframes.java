package dev.lightcone.internal.replay;

import dev.lightcone.internal.world.Checkpoint;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** States passed while playing, kept so that a seek needn't start over. They thin out to stay within a budget. */
final class Keyframes {
    /** All that playing on needs: the state, the actions of the tick before, and where the next record is. */
    record Keyframe(Checkpoint state, ActionRow actions, long offset) {
        long bytes() {
            return OVERHEAD_BYTES + state.array().length + actions.totalBytes();
        }
    }

    private static final long BUDGET_BYTES = 32L << 20;
    private static final long OVERHEAD_BYTES = 2048;

    private final NavigableMap<Long, Keyframe> byTick = new TreeMap<>();
    private long spacingTicks = 256;
    private long bytes;

    boolean isWanted(long tick) {
        return tick % spacingTicks == 0 && !byTick.containsKey(tick);
    }

    void add(Keyframe keyframe) {
        byTick.put(keyframe.state().tick(), keyframe);
        bytes += keyframe.bytes();
        while (bytes > BUDGET_BYTES && byTick.size() > 1) {
            spacingTicks *= 2;
            byTick.keySet().removeIf(tick -> tick % spacingTicks != 0);
            bytes = byTick.values().stream().mapToLong(Keyframe::bytes).sum();
        }
    }

    @Nullable
    Keyframe latestUpTo(long tick) {
        Map.Entry<Long, Keyframe> entry = byTick.floorEntry(tick);
        return entry == null ? null : entry.getValue();
    }
}
