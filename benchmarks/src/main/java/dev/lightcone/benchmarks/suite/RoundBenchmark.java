package dev.lightcone.benchmarks.suite;

import dev.lightcone.Protection;
import dev.lightcone.benchmarks.rig.Carrier;
import dev.lightcone.benchmarks.rig.Table;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Warmup;

/**
 * A commit-reveal round between two whole peers on loopback. Rounds are pipelined, so each takes one packet in each
 * direction, with a commitment to a later tick and the reveal of an earlier one.
 */
@Warmup(iterations = 7, time = 1)
public class RoundBenchmark extends TableBenchmark {
    @Override
    Table newTable() {
        return Table.inLockstep(2, Protection.SEALED, Carrier.AERON);
    }

    @Benchmark
    public int commitAndReveal() {
        return table.playRound();
    }
}
