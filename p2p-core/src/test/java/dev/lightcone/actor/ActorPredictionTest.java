package dev.lightcone.actor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Game;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.WorldTurn;
import dev.lightcone.internal.world.Branch;
import dev.lightcone.internal.world.SeededActions;
import dev.lightcone.internal.world.World;
import dev.lightcone.internal.world.Worlds;
import dev.lightcone.math.RandomStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A prediction whose guesses are right must be right about every actor, however long it goes without a new copy. */
class ActorPredictionTest {
    private static final int LEAD = 3;

    private static final class Hero extends Actor {}

    private static final class Egg extends Actor {}

    /** At the origin it lays an egg, breaks it and dies, all in one tick. Elsewhere its egg lasts. */
    private static final class Bird extends Actor {
        @Override
        protected void step(Turn turn) {
            Egg egg = spawn(Egg.class);
            if (x == 0) {
                egg.end();
                end();
            }
        }
    }

    private static final class Aviary extends ActorGame<Hero> {
        Aviary(Setup setup) {
            super(setup, Kind.of(Hero::new), Kind.of(Bird::new).withChildren(Kind.of(Egg::new)));
            spawn(Bird.class);
        }

        @Override
        protected void stepGlobal(WorldTurn turn) {
            Bird bird = spawn(Bird.class);
            if (bird != null) {
                bird.x = 9000;
            }
        }
    }

    /** Notes each actor's checksum after each of its steps. */
    private static final class Diary implements World.Observer {
        final Map<List<Long>, Long> checksums = new HashMap<>();

        @Override
        public void onStep(Game game, Turn turn) {
            for (int i = 0; i < turn.size(); i++) {
                checksums.put(List.of(turn.tick(), (long) turn.actor(i)), ((Brawl) game).checksum(turn.actor(i)));
            }
        }

        @Override
        public void onIsland(long tick, long seats) {}

        @Override
        public void onEffect(long tick, Object effect) {}

        @Override
        public void onSettled(long ticks) {}
    }

    @Test
    void everyPredictedStepIsTheConfirmedOneAlsoAfterALoad() throws IOException {
        for (long seed = 1; seed <= 5; seed++) {
            Setup setup = Setup.of(Stage.RULES, seed);
            RandomStream random = new RandomStream(seed);
            Diary truth = new Diary();
            new World<>(setup, Brawl::new, new SeededActions(seed), truth, null).advance(300);
            SeededActions known = new SeededActions(seed).knowUpTo(50);
            byte[] state = Worlds.state(Worlds.played(setup, Brawl::new, known, 50));
            World<Brawl> world = Worlds.create(setup, Brawl::new, known);
            world.load(new DataInputStream(new ByteArrayInputStream(state)));
            Diary predicted = new Diary();
            Branch<Brawl> branch = world.branch(new SeededActions(seed), predicted);
            branch.copyFrom(world);

            for (long tick = 50; tick < 250; tick++) {
                known.learn(0, 1);
                known.learn(1, tick % 6 == 0 ? random.nextInt(13) : 0);
                world.advance(tick - LEAD);
                long lastTick = Math.min(tick, world.frontier(0) + 2 * LEAD);
                if (!branch.follow(0, lastTick)) {
                    branch.copyFrom(world);
                    branch.follow(0, lastTick);
                }
                branch.advance(lastTick, () -> true);
                assertThat(truth.checksums.entrySet().containsAll(predicted.checksums.entrySet()))
                        .as("seed %d, tick %d", seed, tick)
                        .isTrue();
                assertThat(branch.frontier(0))
                        .isGreaterThan(Math.min(lastTick, world.settledTick() + Stage.HORIZON - 1));
                predicted.checksums.clear();
            }
        }
    }

    @Test
    void aNumberThatLivedForNoTickShowsItsNextActor() {
        World<Aviary> world = Worlds.create(Setup.of(Stage.RULES, 1), Aviary::new, new SeededActions(1));
        Branch<Aviary> branch = world.branch(new SeededActions(1), World.Observer.NONE);
        branch.copyFrom(world);

        for (int tick = 0; tick <= 3 * Stage.HORIZON; tick++) {
            world.advance(tick - 1);
            assertThat(branch.follow(0, tick + LEAD)).isTrue();
            branch.advance(tick + LEAD, () -> true);
        }

        assertThat(branch.game().all(Egg.class))
                .hasSize(1)
                .isEqualTo(world.game().all(Egg.class));
    }
}
