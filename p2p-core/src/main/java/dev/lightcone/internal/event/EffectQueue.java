package dev.lightcone.internal.event;

import dev.lightcone.MatchListener;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the listener has yet to hear of effects. A poll's cancellations go ahead of its other items, so that an effect
 * which has moved to another tick is stopped before it is started again.
 */
final class EffectQueue {
    enum Kind {
        PREDICTED,
        CONFIRMED,
        CANCELLED
    }

    private @Nullable Object[] effects = new Object[16];
    private long[] ticks = new long[effects.length];
    private Kind[] kinds = new Kind[effects.length];
    private int added;
    private int delivered;
    private int nextCancellation;

    void add(Kind kind, long tick, Object effect) {
        if (added == effects.length) {
            effects = Arrays.copyOf(effects, 2 * added);
            ticks = Arrays.copyOf(ticks, 2 * added);
            kinds = Arrays.copyOf(kinds, 2 * added);
        }
        int index = added++;
        if (kind == Kind.CANCELLED) {
            int moved = index - nextCancellation;
            index = nextCancellation++;
            System.arraycopy(effects, index, effects, index + 1, moved);
            System.arraycopy(ticks, index, ticks, index + 1, moved);
            System.arraycopy(kinds, index, kinds, index + 1, moved);
        }
        effects[index] = effect;
        ticks[index] = tick;
        kinds[index] = kind;
    }

    /** If the listener throws, the next call goes on after the item that it threw on. */
    int deliver(MatchListener listener) {
        int work = 0;
        for (nextCancellation = added; delivered < added; work++) {
            int index = delivered++;
            Object effect = Objects.requireNonNull(effects[index]);
            effects[index] = null;
            switch (kinds[index]) {
                case PREDICTED -> listener.onPredictedEffect(ticks[index], effect);
                case CONFIRMED -> listener.onEffect(ticks[index], effect);
                case CANCELLED -> listener.onCancelledEffect(ticks[index], effect);
            }
        }
        added = 0;
        delivered = 0;
        nextCancellation = 0;
        return work;
    }
}
