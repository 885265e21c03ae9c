package dev.lightcone.benchmarks.suite;

import dev.lightcone.Protection;
import dev.lightcone.benchmarks.rig.Carrier;
import dev.lightcone.benchmarks.rig.Table;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Warmup;

/** The sealed tick of {@link TickBenchmark} with encryption under it, and then Aeron too. */
@Warmup(iterations = 7, time = 1)
@SuppressWarnings("NullAway.Init")
public class LayerBenchmark extends TableBenchmark {
    @Param({"ENCRYPTED", "AERON"})
    public Carrier carrier;

    @Param({"2", "4", "8"})
    public int seats;

    @Override
    Table newTable() {
        return Table.inLockstep(seats, Protection.SEALED, carrier);
    }

    @Benchmark
    public int onePeer() {
        return table.playTurn();
    }
}
