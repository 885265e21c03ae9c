package dev.lightcone.internal.determinism;

import dev.lightcone.internal.desync.StateView;
import dev.lightcone.internal.strict.SphereGuard;
import dev.lightcone.internal.world.GameFault;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The first thing that went wrong in one run.
 *
 * @param tick the tick being stepped, or -1 for the starting state
 * @param state what the run held after that tick, if it got so far and the state is to blame
 * @param cause what the game threw, if it did
 */
record Difference(
        long tick,
        int actor,
        String what,
        @Nullable StateView state,
        @Nullable Throwable cause) implements Serializable {
    static Difference of(long tick, int actor, String what) {
        return new Difference(tick, actor, what, null, null);
    }

    static Difference of(GameFault fault) {
        if (fault.getCause() instanceof SphereGuard.Trespass trespass) {
            return of(fault.tick(), fault.actor(), String.valueOf(trespass.getMessage()));
        }
        return new Difference(fault.tick(), fault.actor(), fault.what(), null, fault.getCause());
    }

    /** Drops the exception, which another process might be unable to read. */
    Difference withoutCause() {
        return new Difference(tick, actor, what, state, null);
    }

    String place() {
        return (tick < 0 ? "before tick 0" : "at tick " + tick) + (actor < 0 ? "" : ", actor " + actor);
    }
}
