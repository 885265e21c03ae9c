package dev.lightcone.internal.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.Sphere;
import dev.lightcone.Turn;
import dev.lightcone.WorldTurn;
import dev.lightcone.math.RandomStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import org.junit.jupiter.api.Test;

class SpatialWorldTest {
    private static final int HORIZON = 180;
    private static final Setup SETUP = Setup.of(Rules.realTime("puppets/1", 60), 1);

    private final SeededActions actions = new SeededActions(1);

    @Test
    void aSeatRunsFreeUntilASilentOnesConeTouchesIt() {
        World<Puppets> world = Worlds.create(SETUP, setup -> new Puppets(2, 0, 70), actions.knowUpTo(0));
        actions.learn(0, 1000);

        world.advance(1000);

        assertThat(world.frontier(0)).isEqualTo(50);
        assertThat(world.settledTick()).isZero();
    }

    @Test
    void nobodyRunsFurtherAheadThanTheHorizon() {
        World<Puppets> world = Worlds.create(
                SETUP, setup -> new Puppets(2, Integer.MIN_VALUE, Integer.MAX_VALUE), actions.knowUpTo(0));
        assertThat(world.seatsInReach(0, HORIZON - 1)).isZero();
        assertThat(world.seatsInReach(0, HORIZON)).isEqualTo(0b10);
        actions.learn(0, 1000);

        assertThat(world.advance(1000)).isEqualTo(HORIZON);
    }

    @Test
    void announcementsReachStepWorldByActorAndComeBackOneHorizonLater() {
        List<String> heard = new ArrayList<>();
        World<Puppets> world = Worlds.create(
                SETUP,
                setup -> new Puppets(2, 0, 1000) {
                    @Override
                    void step(Turn turn, int actor) {
                        if (turn.tick() == 3) {
                            turn.announce(actor, ByteBuffer.wrap(new byte[] {(byte) (10 * actor + 2)}));
                            turn.announce(actor, ByteBuffer.wrap(new byte[] {(byte) (10 * actor + 1)}));
                        }
                        for (int i = 0; actor == 1 && i < turn.broadcastCount(); i++) {
                            heard.add(turn.tick() + ":" + turn.broadcast(i).get());
                        }
                    }

                    @Override
                    public void stepWorld(WorldTurn turn) {
                        for (int i = 0; i < turn.announcementCount(); i++) {
                            turn.broadcast(turn.announcement(i));
                        }
                    }
                },
                actions.knowUpTo(0));
        actions.learn(1, 1000);
        world.advance(1000);
        actions.learn(0, 1000);
        world.advance(1000);

        List<String> once = List.of("183:2", "183:1", "183:12", "183:11");
        assertThat(heard.subList(0, 4)).isEqualTo(once);
        assertThat(heard.subList(4, heard.size())).as("the settled instance").isEqualTo(once);
    }

    @Test
    void theLastRelocationOfATickArrivesOneHorizonLater() {
        World<Puppets> world = puppets((turn, actor) -> {
            if (turn.tick() == 2 && actor == 0) {
                turn.relocate(0, new Sphere().set(-500, 0, 0, 10));
                turn.relocate(0, new Sphere().set(995, 0, 0, 10));
            }
        });

        world.advance(HORIZON + 1);
        assertThat(world.game().x[0]).isZero();
        assertThat(world.seatsInReach(1, HORIZON + 2)).isEqualTo(0b01);
        world.advance(HORIZON + 2);
        assertThat(world.game().x[0]).isEqualTo(995);
    }

    @Test
    void theObserverHearsEachEffectOnceAndOnlyOfPresentSeats() {
        List<String> heard = new ArrayList<>();
        World.Observer observer = new World.Observer() {
            @Override
            public void onIsland(long tick, long seats) {
                heard.add("island " + seats);
            }

            @Override
            public void onEffect(long tick, Object effect) {
                heard.add(effect + " at " + tick);
            }

            @Override
            public void onSettled(long ticks) {
                heard.add("settled " + ticks);
            }
        };
        Actions present = SeededActions.always(SeededActions.action(0, new byte[0]));
        World<Puppets> world = new World<>(
                SETUP,
                setup -> new Puppets(2, 0, 20, 1000) {
                    @Override
                    public void step(Turn turn) {
                        turn.emit("bang " + turn.actor(0));
                    }

                    @Override
                    public void stepWorld(WorldTurn turn) {
                        turn.emit("gong");
                    }
                },
                present,
                observer,
                null);

        world.advance(0);

        assertThat(heard).containsExactly("island 3", "bang 0 at 0", "bang 2 at 0", "gong at 0", "settled 1");
    }

    @Test
    void theMatchEndsInTheSettledInstanceThoughASeatHasRunAhead() {
        World<Puppets> world = Worlds.create(
                SETUP,
                setup -> new Puppets(2, 0, 1000) {
                    @Override
                    public void stepWorld(WorldTurn turn) {
                        if (turn.tick() == 9) {
                            turn.end(ByteBuffer.wrap(new byte[] {7}));
                        }
                    }
                },
                actions.knowUpTo(0));
        actions.learn(0, 100);
        world.advance(99);
        assertThat(world.isOver()).isFalse();

        actions.learn(1, 100);
        world.advance(99);

        assertThat(world.isOver()).isTrue();
        assertThat(world.settledTick()).isEqualTo(10);
        assertThat(world.result()).containsExactly(7);
    }

    @Test
    void shufflingTriesManyOrdersOfSteps() {
        Set<List<Integer>> orders = new HashSet<>();
        for (int seed = 0; seed < 20; seed++) {
            List<Integer> order = new ArrayList<>();
            new World<>(
                            SETUP,
                            setup -> new Puppets(2, 0, 1000, 2000) {
                                @Override
                                void step(Turn turn, int actor) {
                                    order.add(actor);
                                }
                            },
                            actions,
                            World.Observer.NONE,
                            new RandomStream(seed))
                    .advance(30);
            orders.add(order);
        }

        assertThat(orders).hasSizeGreaterThan(15);
    }

    @Test
    void aSphereThatOutrunsItsSpeedIsNamed() {
        World<Puppets> world = Worlds.create(
                SETUP,
                setup -> new Puppets(2, 0, 1000) {
                    @Override
                    void step(Turn turn, int actor) {
                        x[actor] += turn.tick() == 7 && actor == 1 ? 2 : 1;
                    }
                },
                actions);

        assertThatThrownBy(() -> world.advance(10))
                .isInstanceOf(GameFault.class)
                .hasMessageContainingAll("at tick 7, actor 1", "(1007, 0, 0)", "(1009, 0, 0)", "maxSpeed of 1");
    }

    @Test
    void readingOutsideTheSphereShowsBetweenTheTwoInstances() {
        World<Puppets> world = Worlds.create(
                SETUP,
                setup -> new Puppets(2, 0, 1000) {
                    @Override
                    void step(Turn turn, int actor) {
                        x[actor] += actor == 1 || x[1] > 1004 ? 1 : 0;
                    }
                },
                actions.knowUpTo(0));
        actions.learn(0, 20);
        world.advance(19);
        actions.learn(1, 20);

        assertThatThrownBy(() -> world.advance(19))
                .isInstanceOf(GameFault.class)
                .hasMessageContainingAll("at tick 5, actor 0", "checksum differs");
    }

    @Test
    void misusingATurnIsAFaultThatSaysHow() {
        assertFault((turn, actor) -> turn.input(1 - actor), "actor 1 isn't in this turn's island");
        assertFault((turn, actor) -> turn.random(-1), "actor -1 isn't in this turn's island");
        assertFault((turn, actor) -> turn.end(ByteBuffer.allocate(0)), "ends in stepWorld");
        assertFault((turn, actor) -> turn.announce(actor, ByteBuffer.allocate(1025)), "up to 1024 bytes");
        assertFault((turn, actor) -> turn.broadcast(0), "IndexOutOfBounds");
        assertFault(Turn::rewind, "left a rewind open");
    }

    @Test
    void aFactoryThatFailsOrSharesItsGameIsAFault() {
        Puppets shared = new Puppets(2, 0, 1000);

        assertThatThrownBy(() -> Worlds.create(SETUP, setup -> shared, actions))
                .isInstanceOf(GameFault.class)
                .hasMessageContaining("a new and equal game");
        assertThatThrownBy(() -> Worlds.create(SETUP, setup -> new Puppets(2, 0), actions))
                .isInstanceOf(GameFault.class)
                .hasMessageContaining("gameActors must be from 0 to 65536");
    }

    private void assertFault(ObjIntConsumer<Turn> step, String text) {
        assertThatThrownBy(() -> puppets(step).advance(0))
                .isInstanceOf(GameFault.class)
                .hasMessageContainingAll("at tick 0, actor 0", text);
    }

    private World<Puppets> puppets(ObjIntConsumer<Turn> step) {
        return Worlds.create(
                SETUP,
                setup -> new Puppets(2, 0, 1000) {
                    @Override
                    void step(Turn turn, int actor) {
                        step.accept(turn, actor);
                    }
                },
                actions);
    }
}
