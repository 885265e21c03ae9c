package dev.lightcone.benchmarks.suite;

import dev.lightcone.Options;
import dev.lightcone.benchmarks.games.Waypoints;
import dev.lightcone.benchmarks.games.Yard;
import dev.lightcone.benchmarks.rig.Carrier;
import dev.lightcone.benchmarks.rig.Table;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One tick of one peer of 64 with everything on: signatures, encryption, Aeron, checkpoints, poses for rewinding and a
 * replay, whose bytes are thrown away.
 */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 2, time = 5)
@Measurement(iterations = 5, time = 4)
public class FullMatchBenchmark extends TableBenchmark {
    /** The world's side in sphere radii. At 425, seats are as dense as in the scenario of 32. */
    @Param({"425", "2000"})
    public int side;

    @Override
    Table newTable() {
        Options options = Options.defaults().withRecording(Path.of("discarded.lcr"));
        return new Table(Table.rules(64), Waypoints.in(Yard.ofSide(side)), Carrier.AERON, options);
    }

    @Benchmark
    public int onePeer() {
        return table.playTurn();
    }
}
