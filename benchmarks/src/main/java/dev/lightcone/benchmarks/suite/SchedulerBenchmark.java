package dev.lightcone.benchmarks.suite;

import dev.lightcone.Rules;
import dev.lightcone.benchmarks.games.Waypoints;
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

/**
 * All the scheduling of one tick on one peer: islands in the live and the settled instance, the reach for the reveal
 * rule, and the forecast for the input delay.
 */
@Warmup(iterations = 3, time = 1)
@SuppressWarnings("NullAway.Init")
public class SchedulerBenchmark extends Defaults {
    private static final int MOST_SEATS = 64;
    private static final int FORECAST_TICKS = 60;

    /** How much room each actor has, and so how often a seat's actions arrive. */
    public enum Density {
        /** As in the scenario of 32 seats. */
        SPARSE(53, 15),
        /** Nearly all actors form one island. */
        CROWDED(1.5, 1);

        private final double spacingRadii;
        private final int batchTicks;

        Density(double spacingRadii, int batchTicks) {
            this.spacingRadii = spacingRadii;
            this.batchTicks = batchTicks;
        }
    }

    /** The first 64 are seats. */
    @Param({"2", "8", "64", "410", "4096"})
    public int actors;

    @Param
    public Density density;

    private final int[] staleness = new int[MOST_SEATS];
    private final int[] untilReach = new int[MOST_SEATS];
    private ArrivingActions actions;
    private World<Waypoints> world;
    private long tick;

    @Setup
    public void create() {
        Yard yard = Yard.ofSide((int) Math.round(density.spacingRadii * Math.sqrt(actors)));
        Rules rules = Table.rules(Math.min(actors, MOST_SEATS));
        actions = new ArrivingActions(density.batchTicks, 0);
        Arrays.fill(staleness, 1, MOST_SEATS, ArrivingActions.LATENCY_TICKS);
        world = Worlds.create(rules, setup -> new Waypoints(setup, actors, actor -> yard), actions);
    }

    @TearDown(Level.Iteration)
    public void checkProgress() {
        if (tick - world.settledTick() > ArrivingActions.LATENCY_TICKS + density.batchTicks) {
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
