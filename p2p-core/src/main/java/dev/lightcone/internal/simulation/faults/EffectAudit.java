package dev.lightcone.internal.simulation.faults;

import dev.lightcone.internal.simulation.oracle.Emission;
import dev.lightcone.internal.simulation.oracle.SerialRun;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Checks that the effects which one process has heard, less those that were cancelled, are the serial run's. */
final class EffectAudit {
    private static final Invariant PROMISE = Invariant.EFFECTS_ADD_UP;
    private static final long MUTED = Long.MAX_VALUE;

    private final Map<Emission, Integer> pending = new HashMap<>();
    private final Map<Emission, Integer> confirmed = new HashMap<>();
    private long cancellations;
    private long newestTick = -1;

    /** The tick from which the process has been promised every effect. */
    private long fromTick;

    long cancellations() {
        return cancellations;
    }

    void onPredicted(long tick, Object effect) {
        pending.merge(new Emission(tick, effect), 1, Integer::sum);
    }

    void onConfirmed(long tick, Object effect) {
        confirmed.merge(takePending(tick, effect), 1, Integer::sum);
        newestTick = Math.max(newestTick, tick);
    }

    void onCancelled(long tick, Object effect) {
        takePending(tick, effect);
        cancellations++;
    }

    /** Called when the process may skip effects to catch up. */
    void onInterrupted() {
        fromTick = MUTED;
    }

    void onPresent(long tick) {
        fromTick = Math.max(tick, newestTick + 1);
    }

    void onEnded() {
        if (!pending.isEmpty()) {
            throw PROMISE.broken(pending.keySet() + " were neither confirmed nor cancelled");
        }
    }

    /** Returns how many effects it compared. */
    int check(SerialRun run) {
        Map<Emission, Integer> heard = new HashMap<>(confirmed);
        Map<Emission, Integer> expected = new HashMap<>(run.emissions());
        heard.keySet().removeIf(it -> it.tick() < fromTick || it.tick() >= run.ticks());
        expected.keySet().removeIf(it -> it.tick() < fromTick);
        if (!heard.equals(expected)) {
            Emission odd = Stream.concat(heard.keySet().stream(), expected.keySet().stream())
                    .filter(it -> !Objects.equals(heard.get(it), expected.get(it)))
                    .min(Comparator.comparingLong(Emission::tick))
                    .orElseThrow();
            throw PROMISE.broken(odd + " was heard " + heard.getOrDefault(odd, 0) + " times, and happened "
                    + expected.getOrDefault(odd, 0) + " times");
        }
        return expected.size();
    }

    private Emission takePending(long tick, Object effect) {
        Emission emission = new Emission(tick, effect);
        if (!pending.containsKey(emission)) {
            throw PROMISE.broken(emission + " was settled without having been announced");
        }
        pending.computeIfPresent(emission, (unused, count) -> count == 1 ? null : count - 1);
        return emission;
    }
}
