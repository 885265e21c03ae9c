package dev.lightcone.internal.play;

import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import java.util.function.BooleanSupplier;
import org.agrona.concurrent.NanoClock;

/** Ends a poll's catching up after a frame or two, so that a slow machine keeps drawing and answering. */
public final class StepBudget implements BooleanSupplier {
    private final Time time;
    private final NanoClock clock;
    private boolean isSpent;

    public StepBudget(Time time, NanoClock clock) {
        this.time = time;
        this.clock = clock;
    }

    /** Returns whether this poll may start another step. A game that polls seldom has longer frames, and gets more. */
    @Override
    public boolean getAsBoolean() {
        isSpent |= clock.nanoTime() - time.realNs() > Math.max(Timings.STEP_BUDGET_NS, time.pollIntervalNs() / 2);
        return !isSpent;
    }

    /** Returns whether the last poll left steps undone. */
    public boolean isSpent() {
        return isSpent;
    }

    public void reset() {
        isSpent = false;
    }
}
