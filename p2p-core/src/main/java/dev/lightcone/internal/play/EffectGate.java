package dev.lightcone.internal.play;

import dev.lightcone.Rules;
import dev.lightcone.internal.prediction.PendingEffects;
import dev.lightcone.internal.time.Timings;

/** Keeps the effects of a catch-up from the listener, and those that it has heard before. */
final class EffectGate {
    private final PendingEffects effects;
    private final long mostRepeatedTicks;
    private long fromTick;
    private long heardUntilTick;

    EffectGate(Rules rules, PendingEffects effects) {
        this.effects = effects;
        mostRepeatedTicks = (long) Timings.REPEATED_EFFECT_SECONDS * rules.tickRate();
    }

    /** Lets nothing pass until {@link #resumeAt}. */
    void mute() {
        fromTick = Long.MAX_VALUE;
    }

    /** Resumes if muted. If a split has taken the match far back, its ticks are played anew, and so heard anew. */
    void resumeAt(long tick, boolean isAnotherHistory) {
        if (fromTick == Long.MAX_VALUE) {
            heardUntilTick = isAnotherHistory && heardUntilTick - tick > mostRepeatedTicks ? tick : heardUntilTick;
            fromTick = Math.max(tick, heardUntilTick);
        }
    }

    void offer(long tick, Object effect) {
        if (tick >= fromTick) {
            heardUntilTick = Math.max(heardUntilTick, tick + 1);
            effects.confirm(tick, effect);
        }
    }

    void offerPredicted(long tick, int actor, Object effect) {
        if (tick >= fromTick) {
            effects.predict(tick, actor, effect);
        }
    }
}
