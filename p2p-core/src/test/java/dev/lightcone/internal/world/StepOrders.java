package dev.lightcone.internal.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.internal.simulation.oracle.Ledger;
import dev.lightcone.internal.simulation.oracle.ProbeGame;
import dev.lightcone.internal.simulation.oracle.SerialRun;
import dev.lightcone.internal.simulation.oracle.Terrain;
import dev.lightcone.math.RandomStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** Plays the squad probe in an order of steps that a seed draws, and holds the end against the serial run. */
public final class StepOrders {
    private static final int TICKS = 240;

    private StepOrders() {}

    /** Returns whether any of the seeds from 1 on fails. */
    public static boolean anyFails(int seeds) {
        return LongStream.rangeClosed(1, seeds).anyMatch(seed -> catchThrowable(() -> play(seed)) != null);
    }

    /** Half way, the match goes on in a world that has loaded a checkpoint. */
    static void play(long seed) throws IOException {
        Dice dice = new Dice(seed);
        int seats = dice.between(2, 6);
        Rules rules = Rules.realTime("probe/1", 20)
                .withSeats(seats)
                .withHorizon(Duration.ofSeconds(dice.between(1, 2)))
                .withLength(TICKS);
        Setup setup = Setup.of(rules, seed);
        Terrain terrain = new Terrain(dice.oneOf(600, 1500, 3000, 6000), dice.oneOf(0, 6), 0).withSquads();
        Ledger ledger = new Ledger(seats);
        SeededActions actions = new SeededActions(seed).knowUpTo(0);
        Supplier<World<ProbeGame>> worlds = () -> new World<>(
                setup,
                it -> terrain.create(it, ledger),
                actions,
                World.Observer.NONE,
                dice.chance(0.5) ? new RandomStream(seed) : null);

        World<ProbeGame> first = worlds.get();
        run(first, actions, seats, TICKS / 2, dice);
        World<ProbeGame> second = worlds.get();
        second.load(new DataInputStream(new ByteArrayInputStream(Worlds.state(first))));
        run(second, actions, seats, TICKS, dice);

        SerialRun serial = new SerialRun(setup, terrain, ledger.history(second.game(), TICKS));
        assertThat(second.game().state()).isEqualTo(serial.game().state());
    }

    private static void run(World<?> world, SeededActions actions, int seats, int ticks, Dice dice) {
        for (int round = 0; world.settledTick() < ticks; round++) {
            assertThat(round).as("rounds until tick " + ticks).isLessThan(100 * TICKS);
            actions.learn(dice.between(0, seats - 1), dice.oneOf(1, 1, 3, 10, 25));
            if (round % 2 == 0) {
                world.advanceIslands(TICKS);
            }
            world.advance(TICKS);
        }
    }
}
