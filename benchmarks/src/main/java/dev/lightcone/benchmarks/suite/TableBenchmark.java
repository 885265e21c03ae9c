package dev.lightcone.benchmarks.suite;

import dev.lightcone.benchmarks.rig.Table;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Sets a match up for its subclasses, and fails any iteration in which the ticks didn't keep up with the turns. */
@Warmup(iterations = 4, time = 1)
@SuppressWarnings("NullAway.Init")
public abstract class TableBenchmark extends Defaults {
    Table table;

    abstract Table newTable();

    @Setup
    public void open() {
        table = newTable();
    }

    @TearDown(Level.Iteration)
    public void checkProgress() {
        table.checkProgress();
    }

    @TearDown
    public void close() {
        table.close();
    }
}
