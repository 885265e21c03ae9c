package dev.lightcone.internal.prediction;

import dev.lightcone.Rules;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.world.GameFault;
import dev.lightcone.internal.world.Instance;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The effects that have been predicted, and neither confirmed nor cancelled. They are keyed by tick and {@code equals},
 * and counted. One is cancelled once a later run has stepped its actor's tick without emitting it.
 */
public final class PendingEffects {
    private static final class Entry {
        @Nullable
        Object effect;

        long tick;
        int actor;

        /** Whether the listener has been told. */
        boolean isHeard;

        /** Whether it stems from before a correction, and hasn't been emitted since. */
        boolean isDoubted;
    }

    private final Events events;
    private final List<List<Entry>> byTick = new ArrayList<>();
    private final ArrayDeque<Entry> spare = new ArrayDeque<>();
    private int count;
    private long firstTick;
    private long lastTick;

    public PendingEffects(Rules rules, Events events) {
        this.events = events;
        for (int i = 0; i <= rules.horizonTicks() + rules.prediction(); i++) {
            byTick.add(new ArrayList<>(0));
        }
    }

    /** Takes an effect of the confirmed timeline, which is first announced if nobody has foreseen it. */
    public void confirm(long tick, Object effect) {
        int index = count == 0 ? -1 : indexOf(tick, effect, false);
        if (index < 0) {
            events.addPredictedEffect(tick, effect);
        } else {
            release(entries(tick).remove(index));
        }
        events.addEffect(tick, effect);
    }

    /** Takes an effect of the predicted instance. The actor is any of its island. */
    public void predict(long tick, int actor, Object effect) {
        int index = indexOf(tick, effect, true);
        Entry entry = index >= 0 ? entries(tick).get(index) : add(tick, effect);
        entry.actor = actor;
        entry.isDoubted = false;
    }

    /** Called when the predicted instance starts over. */
    void doubtAll() {
        for (long tick = firstTick; count > 0 && tick <= lastTick; tick++) {
            List<Entry> entries = entries(tick);
            for (int i = 0; i < entries.size(); i++) {
                entries.get(i).isDoubted = true;
            }
        }
    }

    /** Cancels what either instance has passed by, and announces what is new. */
    void settle(Instance<?> confirmed, Instance<?> predicted) {
        for (long tick = firstTick; count > 0 && tick <= lastTick; tick++) {
            List<Entry> entries = entries(tick);
            for (int i = 0; i < entries.size(); i++) {
                Entry entry = entries.get(i);
                boolean isPassed = confirmed.frontier(entry.actor) > entry.tick
                        || (entry.isDoubted && (!entry.isHeard || predicted.frontier(entry.actor) > entry.tick));
                if (isPassed) {
                    cancel(entries.remove(i--));
                } else if (!entry.isHeard) {
                    entry.isHeard = true;
                    events.addPredictedEffect(entry.tick, Objects.requireNonNull(entry.effect));
                }
            }
            firstTick += tick == firstTick && entries.isEmpty() ? 1 : 0;
        }
    }

    void cancelAll() {
        for (long tick = firstTick; count > 0 && tick <= lastTick; tick++) {
            entries(tick).forEach(this::cancel);
            entries(tick).clear();
        }
    }

    private Entry add(long tick, Object effect) {
        firstTick = count == 0 ? tick : Math.min(firstTick, tick);
        lastTick = count == 0 ? tick : Math.max(lastTick, tick);
        count++;
        Entry entry = spare.isEmpty() ? new Entry() : spare.pop();
        entry.effect = effect;
        entry.tick = tick;
        entry.isHeard = false;
        entries(tick).add(entry);
        return entry;
    }

    private int indexOf(long tick, Object effect, boolean mustBeDoubted) {
        List<Entry> entries = entries(tick);
        try {
            for (int i = 0; i < entries.size(); i++) {
                Entry entry = entries.get(i);
                if (entry.tick == tick && (entry.isDoubted || !mustBeDoubted) && effect.equals(entry.effect)) {
                    return i;
                }
            }
        } catch (RuntimeException e) {
            throw new GameFault(tick, GameFault.NO_ACTOR, "effect's equals", e);
        }
        return -1;
    }

    private void cancel(Entry entry) {
        if (entry.isHeard) {
            events.addCancelledEffect(entry.tick, Objects.requireNonNull(entry.effect));
        }
        release(entry);
    }

    private void release(Entry entry) {
        count--;
        entry.effect = null;
        spare.push(entry);
    }

    private List<Entry> entries(long tick) {
        return byTick.get((int) (tick % byTick.size()));
    }
}
