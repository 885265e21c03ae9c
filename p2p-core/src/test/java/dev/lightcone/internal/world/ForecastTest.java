package dev.lightcone.internal.world;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.SpatialGame;
import dev.lightcone.Sphere;
import dev.lightcone.Turn;
import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ForecastTest {
    private static final int LIMIT = 100;

    private final SeededActions actions = new SeededActions(1).knowUpTo(0);

    @Test
    void twoConesCloseAtTheSumOfTheirSpeeds() {
        assertThat(forecast(world(4, 0, 20, -121, 5000), 0, 0)).containsExactly(0, 0, 51, LIMIT);
    }

    @Test
    void aFrozenSeatCountsAsStaleOnlyUpToItsCap() {
        World<Puppets> world = world(2, 0, 120);
        actions.learn(0, 60);
        world.advance(59);

        assertThat(forecast(world, 60, 1000)).containsExactly(0, 20);
        assertThat(forecast(world, 60, 10)).containsExactly(0, 45);
        assertThat(forecast(world, 60, -1)).containsExactly(0, 50);
    }

    @Test
    void theHorizonBringsEveryoneInReach() {
        assertThat(forecast(world(2, 0, 100_000), 150, 150)).containsExactly(0, 30);
    }

    @Test
    void aChainOfAnyLengthClosesWithItsSlowestLink() {
        int[] x = IntStream.concat(
                        IntStream.of(0, 500 * 20 + 50),
                        IntStream.rangeClosed(1, 500).map(i -> 20 * i))
                .toArray();

        assertThat(forecast(world(2, x), 0, 0)).containsExactly(0, 15);
    }

    @Test
    void aBookedRelocationCountsFromItsArrival() {
        World<Puppets> world = Worlds.played(
                setup(2),
                setup -> new Puppets(2, 0, 100_000) {
                    @Override
                    void step(Turn turn, int actor) {
                        if (turn.tick() == 0 && actor == 1) {
                            turn.relocate(1, new Sphere().set(5, 0, 0, 10));
                        }
                    }
                },
                actions.knowUpTo(150),
                150);

        assertThat(forecast(world, 150, 0)).containsExactly(0, 30);
    }

    @Property(tries = 60)
    void withNoCapItAgreesWithTheReachToWithinAStride(@ForAll long seed, @ForAll @IntRange(max = 200) int gameActors) {
        Setup setup = Swarm.setup(Rules.realTime("swarm/1", 60).withSeats(8), seed, gameActors, 6000);
        World<Swarm> world = Worlds.played(setup, Swarm::new, new SeededActions(seed), 5);

        int[] ticks = forecast(world, 8, 1000);

        for (int seat = 1; seat < 8; seat++) {
            int exact = 0;
            while (exact < LIMIT && (world.seatsInReach(0, 8 + exact) & (1L << seat)) == 0) {
                exact++;
            }
            assertThat(ticks[seat]).isBetween(exact, exact <= 40 ? exact + 7 : LIMIT);
        }
    }

    private World<Puppets> world(int seats, int... x) {
        return Worlds.create(setup(seats), setup -> new Puppets(seats, x), actions);
    }

    private static Setup setup(int seats) {
        return Setup.of(Rules.realTime("puppets/1", 60).withSeats(seats), 1);
    }

    private static int[] forecast(World<?> world, long nowTick, int maxStaleness) {
        int seats = world.actors() - ((SpatialGame) world.game()).gameActors();
        int[] caps = new int[seats];
        Arrays.fill(caps, maxStaleness);
        int[] ticks = new int[seats];
        world.ticksUntilReach(0, nowTick, caps, LIMIT, ticks);
        return ticks;
    }
}
