package dev.lightcone.internal.world;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Holds what a step emits until the step is over, so that no listener sees half of one. */
final class Effects {
    private final List<Object> pending = new ArrayList<>();

    void add(Object effect) {
        pending.add(Objects.requireNonNull(effect, "effect"));
    }

    void deliver(long tick, World.Observer observer) {
        if (!pending.isEmpty()) {
            for (int i = 0; i < pending.size(); i++) {
                observer.onEffect(tick, pending.get(i));
            }
            pending.clear();
        }
    }

    void discard() {
        pending.clear();
    }
}
