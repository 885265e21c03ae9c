package dev.lightcone.benchmarks.suite;

import dev.lightcone.benchmarks.games.Duel;
import dev.lightcone.benchmarks.rig.ArrivingActions;
import dev.lightcone.benchmarks.rig.Table;
import dev.lightcone.benchmarks.rig.Worlds;
import dev.lightcone.internal.world.World;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** One step of an island whose poses are kept, without and with a rewind to between two ticks. */
@SuppressWarnings("NullAway.Init")
public class RewindBenchmark extends Defaults {
    private static final int VIEW_LAG = 10 * 256 + 200;

    @Param({"2", "64"})
    public int actors;

    @Param({"false", "true"})
    public boolean rewinds;

    private final ArrivingActions actions = new ArrivingActions(1, VIEW_LAG);
    private World<Duel> world;

    @Setup
    public void create() {
        world = Worlds.create(Table.rules(actors), setup -> new Duel(actors, rewinds), actions);
    }

    @TearDown(Level.Iteration)
    public void checkHits() {
        if (world.game().hits() != (rewinds ? world.settledTick() - 1 : 0)) {
            throw new IllegalStateException("a rewind didn't move its target back");
        }
    }

    @Benchmark
    public int step() {
        return world.advance(actions.nextTick());
    }
}
