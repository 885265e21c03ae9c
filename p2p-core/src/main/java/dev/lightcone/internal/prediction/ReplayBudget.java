package dev.lightcone.internal.prediction;

import dev.lightcone.internal.time.Timings;
import java.util.function.BooleanSupplier;
import org.agrona.concurrent.NanoClock;

/**
 * Ends the predicted steps of one poll, so that a slow game keeps answering its peers. It counts from its own start and
 * is generous, since a correction that is cut short shows as a step back in time.
 */
final class ReplayBudget implements BooleanSupplier {
    private final NanoClock clock;
    private long startNs;

    ReplayBudget(NanoClock clock) {
        this.clock = clock;
    }

    void start() {
        startNs = clock.nanoTime();
    }

    @Override
    public boolean getAsBoolean() {
        return clock.nanoTime() - startNs <= Timings.REPLAY_BUDGET_NS;
    }
}
