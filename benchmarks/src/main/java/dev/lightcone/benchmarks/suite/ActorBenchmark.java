package dev.lightcone.benchmarks.suite;

import dev.lightcone.benchmarks.games.Armies;
import dev.lightcone.benchmarks.games.Yard;
import dev.lightcone.benchmarks.rig.ArrivingActions;
import dev.lightcone.benchmarks.rig.Table;
import dev.lightcone.benchmarks.rig.Worlds;
import dev.lightcone.internal.world.World;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** As {@link SchedulerBenchmark}, for actors that spawn and end: eight seats with five units each, among wanderers. */
@Warmup(iterations = 3, time = 1)
@SuppressWarnings("NullAway.Init")
public class ActorBenchmark extends Defaults {
    private static final int SEATS = 8;
    private static final int UNITS = 5;
    private static final int SPACING_RADII = 53;
    private static final int BATCH_TICKS = 15;
    private static final int FORECAST_TICKS = 60;

    /** How many units live, besides their rockets, and how many numbers go unused. */
    public enum Population {
        OF_100(100, 0),
        OF_100_BESIDE_60000_NUMBERS(100, 60_000),
        OF_1000(1000, 0),
        OF_10000(10_000, 0);

        private final int living;
        private final int unused;

        Population(int living, int unused) {
            this.living = living;
            this.unused = unused;
        }
    }

    @Param
    public Population population;

    private final int[] staleness = new int[SEATS];
    private final int[] untilReach = new int[SEATS];
    private ArrivingActions actions;
    private World<Armies> world;
    private long tick;

    @Setup
    public void create() {
        Yard yard = Yard.ofSide((int) Math.round(SPACING_RADII * Math.sqrt(population.living)));
        Armies.Muster muster = new Armies.Muster(UNITS, 1, population.living - SEATS * UNITS, population.unused);
        actions = new ArrivingActions(BATCH_TICKS, 0);
        Arrays.fill(staleness, 1, SEATS, ArrivingActions.LATENCY_TICKS);
        world = Worlds.create(Table.rules(SEATS), setup -> new Armies(setup, muster, seat -> yard), actions);
        // Until each tick that is kept has had its row of checksums.
        while (tick < 1000) {
            tick();
        }
    }

    @TearDown(Level.Iteration)
    public void checkProgress() {
        if (tick - world.settledTick() > ArrivingActions.LATENCY_TICKS + BATCH_TICKS) {
            throw new IllegalStateException("at tick " + tick + " the world stands at " + world.settledTick());
        }
    }

    @Benchmark
    public long tick() {
        tick = actions.nextTick();
        world.ticksUntilReach(0, tick, staleness, FORECAST_TICKS, untilReach);
        return world.seatsInReach(0, tick) + world.advance(tick);
    }
}
