package dev.lightcone.benchmarks.suite;

import dev.lightcone.Protection;
import dev.lightcone.benchmarks.rig.Carrier;
import dev.lightcone.benchmarks.rig.Table;
import dev.lightcone.net.internal.crypto.Ed25519Library;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** The signed rows of {@link TickBenchmark} in a game that has a native provider on its class path. */
@SuppressWarnings("NullAway.Init")
public class NativeTickBenchmark extends TableBenchmark {
    @Param({"CORRETTO", "CONSCRYPT"})
    public Ed25519Library library;

    @Param({"2", "4", "8"})
    public int seats;

    @Override
    Table newTable() {
        return Table.inLockstep(seats, Protection.SIGNED, Carrier.MEMORY, library);
    }

    @Benchmark
    public int onePeer() {
        return table.playTurn();
    }
}
