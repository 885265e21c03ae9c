package dev.lightcone.benchmarks.suite;

import dev.lightcone.benchmarks.rig.Table;
import dev.lightcone.net.internal.crypto.Ed25519Library;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Warmup;

/** One peer's tick as a game gets it by default: its protection, checkpoints, encryption, Aeron and UDP. */
@Warmup(iterations = 7, time = 1)
@SuppressWarnings("NullAway.Init")
public class StackBenchmark extends TableBenchmark {
    @Param({"BOUNCY_CASTLE", "CORRETTO"})
    public Ed25519Library library;

    @Param({"2", "4", "8"})
    public int seats;

    @Override
    Table newTable() {
        return Table.byDefault(seats, library);
    }

    @Benchmark
    public int onePeer() {
        return table.playTurn();
    }
}
