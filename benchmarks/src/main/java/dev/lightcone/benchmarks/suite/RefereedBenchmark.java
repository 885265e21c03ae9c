package dev.lightcone.benchmarks.suite;

import dev.lightcone.Protection;
import dev.lightcone.benchmarks.rig.Carrier;
import dev.lightcone.benchmarks.rig.Table;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;

/** One tick of one of 64 seats that are all together: in a signed mesh, or before a referee, with its share of that one's tick. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class RefereedBenchmark extends TableBenchmark {
    private static final int SEATS = 64;

    /** The mesh takes minutes to get going, so it runs only if asked for. */
    @Param("true")
    public boolean refereed;

    @Override
    Table newTable() {
        return refereed ? Table.refereed(SEATS) : Table.inLockstep(SEATS, Protection.SIGNED, Carrier.MEMORY);
    }

    @Benchmark
    public int onePeer() {
        return table.playTurn();
    }
}
