package dev.lightcone.benchmarks.suite;

import dev.lightcone.benchmarks.games.Armies;
import dev.lightcone.benchmarks.games.Yard;
import dev.lightcone.benchmarks.rig.ArrivingActions;
import dev.lightcone.benchmarks.rig.Table;
import dev.lightcone.benchmarks.rig.Worlds;
import dev.lightcone.internal.world.Branch;
import dev.lightcone.internal.world.World;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** One correction of prediction: finding and copying an island of two seats and eight units, and stepping it again. */
@Warmup(iterations = 10, time = 1)
@SuppressWarnings("NullAway.Init")
public class CorrectionBenchmark extends Defaults {
    private static final int SEATS = 2;
    private static final int UNITS = 4;
    private static final int DEPTH_TICKS = 7;
    private static final int CONFIRMED_TICKS = 60;
    private static final int SPACING_RADII = 53;
    private static final int MOST_ACTORS = 10_000;

    @Param({"100", "" + MOST_ACTORS})
    public int actors;

    private World<Armies> world;
    private Branch<Armies> branch;

    /** The large world's first ticks decide how the stepping code is compiled, so every size starts with that. */
    @Setup
    public void create() {
        create(MOST_ACTORS);
        create(actors);
    }

    private void create(int count) {
        Yard field = Yard.ofSide((int) Math.round(SPACING_RADII * Math.sqrt(count)));
        Yard middle = new Yard(field.side() / 2, field.side() / 2, 1);
        Armies.Muster muster = new Armies.Muster(UNITS, UNITS, count - SEATS * UNITS, 0);
        ArrivingActions actions = new ArrivingActions(1, 0);
        while (!actions.isKnown(1, CONFIRMED_TICKS + DEPTH_TICKS)) {
            actions.nextTick();
        }
        world = Worlds.create(
                Table.rules(SEATS), setup -> new Armies(setup, muster, seat -> seat < SEATS ? middle : field), actions);
        world.advance(CONFIRMED_TICKS - 1);
        branch = world.branch(actions, World.Observer.NONE);
    }

    @TearDown(Level.Iteration)
    public void checkTheIsland() {
        long stepped = IntStream.range(0, world.actors())
                .filter(actor -> branch.frontier(actor) > CONFIRMED_TICKS)
                .count();
        if (branch.frontier(1) != CONFIRMED_TICKS + DEPTH_TICKS || stepped != SEATS * UNITS) {
            throw new IllegalStateException(stepped + " actors were stepped, up to tick " + branch.frontier(1));
        }
    }

    @Benchmark
    public int correct() {
        long lastTick = CONFIRMED_TICKS + DEPTH_TICKS - 1;
        branch.copyFrom(world);
        branch.follow(0, lastTick);
        return branch.advance(lastTick, () -> true);
    }
}
