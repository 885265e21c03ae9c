package dev.lightcone.benchmarks.suite;

import dev.lightcone.Options;
import dev.lightcone.benchmarks.games.Waypoints;
import dev.lightcone.benchmarks.games.Yard;
import dev.lightcone.benchmarks.rig.Carrier;
import dev.lightcone.benchmarks.rig.Table;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One tick of one peer of 64 with everything on: signatures, encryption, Aeron, checkpoints, poses for rewinding and a
 * replay, whose bytes are thrown away.
 */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@BenchmarkMode(Mode.SampleTime)
@Warmup(iterations = 2, time = 5)
@Measurement(iterations = 5, time = 3)
public class FullMatchBenchmark extends TableBenchmark {
    /** The seats are as dense as in the scenario of 32. */
    private static final Yard WORLD = Yard.ofSide(425);

    @Override
    Table newTable() {
        Options options = Options.defaults().withRecording(Path.of("discarded.lcr"));
        return new Table(Table.rules(64), Waypoints.in(WORLD), Carrier.AERON, options);
    }

    @Benchmark
    public int onePeer() {
        return table.playTurn();
    }
}
