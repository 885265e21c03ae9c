package dev.lightcone.benchmarks.suite;

import dev.lightcone.Protection;
import dev.lightcone.benchmarks.rig.Carrier;
import dev.lightcone.benchmarks.rig.Table;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;

/** One peer's whole tick in the core, with everyone in lockstep. Several JVMs even out the compiler's luck. */
@Fork(3)
@SuppressWarnings("NullAway.Init")
public class TickBenchmark extends TableBenchmark {
    @Param
    public Protection protection;

    @Param({"2", "4", "8"})
    public int seats;

    @Override
    Table newTable() {
        return Table.inLockstep(seats, protection, Carrier.MEMORY);
    }

    @Benchmark
    public int onePeer() {
        return table.playTurn();
    }
}
