package dev.lightcone.benchmarks.suite;

import dev.lightcone.Options;
import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.benchmarks.games.Mirror;
import dev.lightcone.benchmarks.rig.Carrier;
import dev.lightcone.benchmarks.rig.Table;
import java.time.Duration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.TearDown;

/** One of two peers' whole tick in the core at 100 ms of round trip, with and without prediction, given a fast copy. */
@SuppressWarnings("NullAway.Init")
public class PredictionBenchmark extends TableBenchmark {
    private static final int POLLS_ONE_WAY = 3;
    private static final int TICKS_PER_INPUT = 8;

    @Param({"OPEN", "SEALED"})
    public Protection protection;

    @Param({"0", "24"})
    public int prediction;

    @Override
    Table newTable() {
        Rules rules = Table.rules(2)
                .withProtection(protection)
                .withPrediction(prediction)
                .withCheckpointInterval(Duration.ZERO);
        return new Table(
                rules,
                setup -> new Mirror(setup.seats()),
                signers -> Carrier.MEMORY.connect(signers, POLLS_ONE_WAY),
                Options.defaults(),
                TICKS_PER_INPUT);
    }

    @Benchmark
    public int onePeer() {
        return table.playTurn();
    }

    @TearDown(Level.Iteration)
    public void checkCorrections() {
        long expected = prediction == 0 ? 0 : table.host().tick() / TICKS_PER_INPUT;
        long corrections = table.host().stats().corrections();
        if (Math.abs(corrections - expected) > expected / 100) {
            throw new IllegalStateException(corrections + " corrections were made, not " + expected);
        }
    }
}
