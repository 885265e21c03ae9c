package dev.lightcone.internal.world;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.Sphere;
import dev.lightcone.Turn;
import dev.lightcone.math.RandomStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;

/** Holds the tree, the agenda and the search to the definitions of cone and reach, worked out by brute force. */
class StepRuleTest {
    private static final int HORIZON = 30;
    private static final int TICKS = 150;

    @Property(tries = 40, shrinking = ShrinkingMode.OFF)
    void everyStepIsLegalAndNoLegalStepIsLeft(
            @ForAll long seed,
            @ForAll @IntRange(min = 2, max = 12) int seats,
            @ForAll @IntRange(max = 40) int gameActors,
            @ForAll @IntRange(min = 200, max = 5000) int side,
            @ForAll boolean isShuffled) {
        RandomStream random = new RandomStream(seed);
        SeededActions actions = new SeededActions(seed).knowUpTo(0);
        World<Audited> world = new World<>(
                setup(seed, seats, gameActors, side),
                Audited::new,
                actions,
                World.Observer.NONE,
                isShuffled ? random : null);

        for (long due = 0; !world.isOver(); due += random.nextInt(4)) {
            actions.learn(random.nextInt(seats), 1 + random.nextInt(25));
            world.advance(due);

            Audited game = world.game();
            for (int actor = 0; actor < world.actors(); actor++) {
                long tick = world.frontier(actor);
                assertThat(tick).isEqualTo(game.frontiers[actor]).isLessThanOrEqualTo(due + 1);
                boolean mayStep = tick <= due
                        && tick < TICKS
                        && game.reach(actor, tick).stream()
                                .allMatch(member -> game.frontiers[member] == tick
                                        && (member >= seats || actions.isKnown(member, tick)));
                assertThat(mayStep).isFalse();
            }
            int seat = random.nextInt(seats);
            long tick = world.frontier(seat) + random.nextInt(12);
            long expected = game.reach(seat, tick).get(0, seats).toLongArray()[0] & ~(1L << seat);
            assertThat(world.seatsInReach(seat, tick)).isEqualTo(expected);
        }
    }

    @Property(tries = 40, shrinking = ShrinkingMode.OFF)
    void anyOrderOfArrivalsAndRestoresEndsInTheSameState(
            @ForAll long seed,
            @ForAll @IntRange(min = 2, max = 64) int seats,
            @ForAll @IntRange(max = 150) int gameActors,
            @ForAll @IntRange(min = 200, max = 12_000) int side)
            throws IOException {
        Setup setup = setup(seed, seats, gameActors, side);
        RandomStream random = new RandomStream(seed);
        SeededActions actions = new SeededActions(seed).knowUpTo(0);
        World<Swarm> world = new World<>(setup, Swarm::new, actions, World.Observer.NONE, random);

        while (!world.isOver()) {
            actions.learn(random.nextInt(seats), 1 + random.nextInt(40));
            world.advance(TICKS);
            if (random.nextInt(10 * seats) < 3) {
                Checkpoint checkpoint = Worlds.checkpoint(world);
                world = new World<>(setup, Swarm::new, actions, World.Observer.NONE, null);
                checkpoint.restore(world);
            }
        }

        World<Swarm> serial = Worlds.played(setup, Swarm::new, new SeededActions(seed), TICKS);
        assertThat(Worlds.hash(world)).isEqualTo(Worlds.hash(serial));
        assertThat(world.game().dump()).isEqualTo(serial.settledGame().dump());
    }

    private static Setup setup(long seed, int seats, int gameActors, int side) {
        Rules rules = Rules.realTime("swarm/1", HORIZON)
                .withSeats(seats)
                .withHorizon(Duration.ofSeconds(1))
                .withLength(TICKS);
        return Swarm.setup(rules, seed, gameActors, side);
    }

    /** Keeps its own frontiers and bookings, and refuses a step whose island isn't exactly the reach. */
    private static final class Audited extends Swarm {
        private record Ball(int actor, long x, long y, long tick) {}

        final long[] frontiers = new long[x.length];
        private final List<Ball> bookings = new ArrayList<>();

        Audited(Setup setup) {
            super(setup);
        }

        @Override
        public void step(Turn turn) {
            int[] island = IntStream.range(0, turn.size()).map(turn::actor).toArray();
            assertThat(island).isEqualTo(reach(island[0], turn.tick()).stream().toArray());
            for (int actor : island) {
                assertThat(frontiers[actor]++).isEqualTo(turn.tick());
                assertThat(turn.arrival(actor) != null)
                        .isEqualTo(bookings.removeIf(jump -> jump.actor() == actor && jump.tick() == turn.tick()));
            }
            super.step(turn);
        }

        @Override
        protected void relocate(Turn turn, int actor, Sphere destination) {
            super.relocate(turn, actor, destination);
            bookings.add(new Ball(actor, destination.x(), destination.y(), turn.tick() + HORIZON));
        }

        BitSet reach(int actor, long tick) {
            List<Ball> cones = new ArrayList<>(bookings);
            for (int other = 0; other < x.length; other++) {
                int owner = other;
                if (bookings.stream().noneMatch(jump -> jump.actor() == owner && jump.tick() == frontiers[owner])) {
                    cones.add(new Ball(other, x[other], y[other], frontiers[other]));
                }
            }
            cones.removeIf(cone -> cone.tick() > tick);
            BitSet reach = new BitSet();
            spread(actor, cones, tick, reach);
            return reach;
        }

        private void spread(int actor, List<Ball> cones, long tick, BitSet reach) {
            reach.set(actor);
            for (Ball own : cones) {
                for (int i = 0; own.actor() == actor && i < cones.size(); i++) {
                    if (!reach.get(cones.get(i).actor()) && touch(own, cones.get(i), tick)) {
                        spread(cones.get(i).actor(), cones, tick, reach);
                    }
                }
            }
        }

        private boolean touch(Ball a, Ball b, long tick) {
            long radii = 2 * RADIUS + maxSpeed(a.actor()) * (tick - a.tick()) + maxSpeed(b.actor()) * (tick - b.tick());
            long dx = a.x() - b.x();
            long dy = a.y() - b.y();
            return tick - Math.min(a.tick(), b.tick()) >= HORIZON || dx * dx + dy * dy <= radii * radii;
        }
    }
}
