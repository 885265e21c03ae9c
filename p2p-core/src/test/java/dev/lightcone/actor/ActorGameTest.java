package dev.lightcone.actor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import com.sun.management.ThreadMXBean;
import dev.lightcone.GameFactory;
import dev.lightcone.Rewind;
import dev.lightcone.Rewindable;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.WorldTurn;
import dev.lightcone.actor.Stage.Puppet;
import dev.lightcone.internal.Mutants;
import dev.lightcone.internal.world.Actions;
import dev.lightcone.internal.world.Branch;
import dev.lightcone.internal.world.GameFault;
import dev.lightcone.internal.world.SeededActions;
import dev.lightcone.internal.world.World;
import dev.lightcone.internal.world.Worlds;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ActorGameTest {
    private static final Stage.Script IDLE = (self, turn) -> {};
    private static final int FIRST_CHILD = 2;

    @Test
    void aChildStepsFromTheNextTickAndOnlyARecruitHasACommander() {
        World<Stage> world = Stage.playing((self, turn) -> {
            if (self.number() == 1 && turn.tick() == 3) {
                self.spawn(Puppet.class);
                self.recruit(Puppet.class);
            }
        });

        world.advance(5);

        assertThat(world.game().all(Puppet.class))
                .extracting(it -> it.x, it -> it.steps, Actor::commander)
                .containsExactly(tuple(0, 6, 0), tuple(1000, 6, 1), tuple(1000, 2, -1), tuple(1000, 2, 1));
    }

    @Test
    void anExhaustedPoolAnswersNullUntilAHorizonAfterAnEnd() {
        Set<Long> births = new TreeSet<>();
        World<Stage> world = Stage.playing((self, turn) -> {
            if (self.number() == 0 && self.spawn(Puppet.class) != null) {
                births.add(turn.tick());
            } else if (self.number() == FIRST_CHILD && turn.tick() == 5) {
                self.end();
            }
        });

        world.advance(60);

        assertThat(births).containsExactly(0L, 1L, 2L, 5L + Stage.HORIZON);
    }

    @Test
    void theWorldsSpawnIsComingForAHorizon() {
        World<Stage> world = Stage.world(setup -> new Stage(setup, IDLE) {
            @Override
            protected void stepGlobal(WorldTurn turn) {
                if (turn.tick() == 2) {
                    put(spawn(Puppet.class), -5000);
                }
            }
        });

        world.advance(1 + Stage.HORIZON);
        Puppet coming = world.game().coming(Puppet.class).get(0);
        assertThat(world.game().all(Puppet.class)).hasSize(2);

        world.advance(2 + Stage.HORIZON);
        assertThat(world.game().all(Puppet.class)).contains(coming);
        assertThat(coming.steps).isOne();
    }

    @Test
    void moveTowardsBurnsTheFuelAndThenKeepsToTheSteadySpeed() {
        World<Stage> world = Stage.playing((self, turn) -> self.moveTowards(self.x, 9999, 500));

        world.advance(4);

        assertThat(world.game().seat(0).y).isEqualTo(3 * 10 + 2 * 2);
    }

    @Test
    void moveTowardsGetsThereEvenByStridesOfOne() {
        World<Stage> world = Stage.playing((self, turn) -> self.moveTowards(1000 * self.number() - 7, 5, 1));

        world.advance(11);

        assertThat(world.game().seat(0)).extracting(it -> it.x, it -> it.y).containsExactly(-7, 5);
    }

    @Test
    void moveTowardsIsRefusedWhereNoTickHasBegunForTheActor() {
        World<Stage> world = Stage.world(setup -> new Stage(setup, IDLE) {
            @Override
            protected void stepGlobal(WorldTurn turn) {
                spawn(Puppet.class).moveTowards(50, 0, 50);
            }
        });

        assertThatThrownBy(() -> world.advance(0)).hasMessageContaining("only an actor's step");
    }

    @Test
    void anExceptionNamesTheActorThatThrewAndNotItsIslandsFirst() {
        World<Stage> world = Stage.playing((self, turn) -> {
            if (self.number() == 0) {
                self.spawn(Puppet.class);
            } else if (self.number() == FIRST_CHILD + 1) {
                throw new ArithmeticException("no luck");
            }
        });

        assertThatThrownBy(() -> world.advance(9))
                .hasMessageContainingAll("tick 2, actor 3", "Puppet.step", "no luck")
                .hasCauseInstanceOf(ArithmeticException.class);
    }

    @Test
    void commandsReuseTheListsThatNearHasLent() {
        Set<List<?>> lists = Collections.newSetFromMap(new IdentityHashMap<>());
        class Scout extends Actor {
            @Override
            protected void onCommand(Turn turn, ByteBuffer command) {
                lists.add(near(Actor.class, 0));
            }
        }
        Actions flood = SeededActions.always(SeededActions.action(0, new byte[1], new byte[50][1]));

        Worlds.played(Setup.of(Stage.RULES, 1), setup -> new ActorGame<>(setup, Kind.of(Scout::new)) {}, flood, 1);

        assertThat(lists).as("one for each instance of the game").hasSize(2);
    }

    @Test
    void aBurstWithoutFuelIsAFaultThatNamesTheActorAndTheTick() {
        World<Stage> world = Stage.playing((self, turn) -> self.y += 10 * self.number());

        assertThatThrownBy(() -> world.advance(9))
                .isInstanceOf(GameFault.class)
                .hasMessageContainingAll("tick 3", "actor 1", "Puppet", "of which it had 0", "Kind");
    }

    @Test
    void soIsAChildOutsideItsParentsCone() {
        World<Stage> world = Stage.playing((self, turn) -> {
            if (self.number() == 0 && turn.tick() == 4) {
                self.spawn(Puppet.class).x += 111;
            }
        });

        assertThatThrownBy(() -> world.advance(9))
                .hasMessageContainingAll("tick 4", "actor 2", "as a child of actor 0");
    }

    @Test
    void aKindRefusesAChildThatCouldOutrunIt() {
        Kind<Puppet> still = Kind.of(() -> new Puppet(IDLE));

        assertThatThrownBy(() -> still.withSpeed(5).withChildren(still.withBurst(5, 1)))
                .hasMessageContaining("could outrun it");
        assertThatThrownBy(() ->
                        still.withSpeed(5).withChildren(still.withSpeed(5)).withSpeed(4))
                .hasMessageContaining("could outrun it");
    }

    @Test
    void aStepCannotEndASeatOrLookBeyondItsSphere() {
        assertThatThrownBy(() -> Stage.playing((self, turn) -> self.end()).advance(0))
                .hasMessageContaining("lives for the whole match");
        assertThatThrownBy(() -> Stage.playing((self, turn) -> self.near(Puppet.class, 101))
                        .advance(0))
                .hasMessageContaining("beyond its radius");
    }

    @Test
    void nearListsByDistanceAndFindSeesOnlyTheIsland() {
        List<Object> seen = new ArrayList<>();
        Stage.Script script = (self, turn) -> {
            if (self.number() == 0 && seen.isEmpty()) {
                self.near(Puppet.class, 60).forEach(other -> seen.add(other.x));
                seen.add(self.find(Puppet.class, 1) == null);
            }
        };
        World<Stage> world = Stage.world(setup -> new Stage(setup, script) {
            {
                IntStream.of(60, 61, -20).forEach(x -> put(spawn(Puppet.class), x));
            }
        });

        world.advance(0);

        assertThat(seen).containsExactly(-20, 60, true);
    }

    @Test
    void anOrderReachesOnlyTheNamedActorsThatTheSeatCommands() {
        GameFactory<Stage> factory = setup -> new Stage(setup, IDLE) {
            {
                put(seat(0).recruit(Puppet.class), 9000);
                put(seat(0).recruit(Puppet.class), 9000);
                put(seat(0).spawn(Puppet.class), 9000);
            }
        };
        List<Puppet> all = factory.create(Setup.of(Stage.RULES, 1)).all(Puppet.class);
        byte[] order = Order.to(List.of(all.get(4), all.get(2), all.get(2)), ByteBuffer.allocate(3))
                .array();
        World<Stage> world = Stage.world(factory, order, Arrays.copyOf(order, 7));

        world.advance(0);

        assertThat(world.game().all(Puppet.class))
                .extracting(it -> it.commands, it -> it.lastCommandLength)
                .containsExactly(tuple(1, 7), tuple(1, 7), tuple(1, 3), tuple(0, 0), tuple(0, 0));
    }

    @Test
    void aSeatWaitsForAnotherOnlyOnceOneOfItsUnitsIsInThatOnesCone() {
        SeededActions actions = new SeededActions(1).knowUpTo(0);
        GameFactory<Stage> factory = setup -> new Stage(setup, IDLE) {
            {
                put(seat(0).recruit(Puppet.class), 9000);
                put(seat(1).recruit(Puppet.class), 9000 + 200 + 24 + 2 * 12);
            }
        };
        World<Stage> world = Worlds.create(Setup.of(Stage.RULES, 1), factory, actions);

        actions.learn(0, 100);
        world.advance(100);

        assertThat(world.frontier(0)).isEqualTo(12);
        assertThat(world.seatsInReach(0, 12)).isEqualTo(0b10);
    }

    @Test
    void aBranchCopiesAndStepsTheReachAlone() {
        GameFactory<Stage> factory = setup -> new Stage(setup, IDLE) {
            {
                put(spawn(Puppet.class), 150);
            }
        };
        World<Stage> world = Stage.world(factory);
        world.advance(4);
        Branch<Stage> branch = world.branch(new SeededActions(1), World.Observer.NONE);

        branch.copyFrom(world);
        branch.follow(0, 9);
        branch.advance(9, () -> true);

        assertThat(branch.game().all(Puppet.class)).extracting(it -> it.steps).containsExactly(10, 5, 10);
        assertThat(branch.game().seat(1)).isSameAs(world.game().seat(1));
        assertThat(world.game().seat(0).steps).isEqualTo(5);
    }

    @Test
    void aRewindFindsANewbornWhereItWasBornAndNotWhereItsNumberWas() {
        class Gallery extends Stage implements Rewindable {
            Gallery(Setup setup, Script script) {
                super(setup, script);
            }
        }
        List<Integer> seen = new ArrayList<>();
        Stage.Script script = (self, turn) -> {
            if (self.number() == FIRST_CHILD && turn.tick() == 10) {
                self.end();
            } else if (self.number() == 0) {
                if (turn.tick() == 11 + Stage.HORIZON) {
                    try (Rewind unused = turn.rewind(0)) {
                        seen.add(self.find(Puppet.class, FIRST_CHILD).y);
                    }
                }
                for (Puppet child; (child = self.spawn(Puppet.class)) != null; ) {
                    child.y = turn.tick() == 0 ? -50 : 50;
                }
            }
        };
        Actions lagging = SeededActions.always(SeededActions.action(3 * 256, new byte[1]));

        Worlds.played(Setup.of(Stage.RULES, 1), setup -> new Gallery(setup, script), lagging, 40);

        assertThat(seen).containsExactly(50, 50);
    }

    @Test
    void aRewindableGameThatIsLoadedWhileASpawnIsComingSavesAsTheOriginal() throws IOException {
        class Gallery extends Stage implements Rewindable {
            Gallery(Setup setup) {
                super(setup, IDLE);
            }

            @Override
            protected void stepGlobal(WorldTurn turn) {
                if (turn.tick() == 8) {
                    put(spawn(Puppet.class), 5000);
                }
            }
        }
        World<Stage> original = Stage.world(Gallery::new);
        World<Stage> joiner = Stage.world(Gallery::new);
        original.advance(10);

        joiner.load(new DataInputStream(new ByteArrayInputStream(Worlds.state(original))));

        for (int tick = 10; tick < 2 * Stage.HORIZON; tick++) {
            original.advance(tick);
            joiner.advance(tick);
            assertThat(Worlds.hash(joiner)).as("after tick " + tick).isEqualTo(Worlds.hash(original));
        }
    }

    @Test
    void ticksWithSpawnsEndsAndCorrectionsAllocateNothing() {
        World<Stage> world = Stage.playing((self, turn) -> {
            if (self.number() < FIRST_CHILD) {
                self.recruit(Puppet.class);
                self.near(Puppet.class, 100);
            } else if (self.steps == 5) {
                self.end();
            }
        });
        Branch<Stage> branch =
                world.branch(SeededActions.always(SeededActions.action(0, new byte[1])), World.Observer.NONE);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        int ticks = 3000;
        long before = 0;

        for (int tick = 0; tick < 2 * ticks; tick++) {
            before = tick == ticks ? threads.getCurrentThreadAllocatedBytes() : before;
            world.advance(tick);
            branch.copyFrom(world);
            branch.follow(0, tick + 7);
            branch.advance(tick + 7, () -> true);
        }

        assertThat((threads.getCurrentThreadAllocatedBytes() - before) / ticks).isZero();
    }

    @Test
    void aDamagedStateIsRefusedOrPlays() {
        Stage.Script script = (self, turn) -> {
            if (self.number() < FIRST_CHILD) {
                self.recruit(Puppet.class);
            } else if (turn.random(self.number()).nextInt(8) == 0) {
                self.end();
            } else {
                self.relocate(500, 500);
            }
        };
        World<Stage> source = Stage.playing(script);
        source.advance(30);
        int loaded = 0;

        for (byte[] state : Mutants.of(Stream.of(Worlds.state(source)), 1500)) {
            World<Stage> world = Stage.playing(script);
            Throwable refusal = catchThrowable(() -> world.load(new DataInputStream(new ByteArrayInputStream(state))));
            if (refusal == null) {
                long tick = world.settledTick();
                world.advance(tick + 2 * Stage.HORIZON);
                assertThat(world.isOver() || world.settledTick() > tick + 2 * Stage.HORIZON)
                        .isTrue();
                loaded++;
            } else {
                assertThat(refusal).isInstanceOf(IOException.class);
            }
        }

        assertThat(loaded).isBetween(100, 1400);
    }
}
