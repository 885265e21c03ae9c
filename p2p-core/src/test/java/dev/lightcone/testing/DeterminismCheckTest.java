package dev.lightcone.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lightcone.Bot;
import dev.lightcone.Game;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.WorldTurn;
import dev.lightcone.internal.world.Swarm;
import dev.lightcone.internal.world.Tally;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DeterminismCheckTest {
    private static final int TICKS = 60;
    private static final int FLAWED_TICK = 20;
    private static final int FLAWED_ACTOR = 2;
    private static final Setup SETUP =
            Swarm.setup(Rules.realTime("swarm/1", 20).withSeats(4).withHorizon(Duration.ofSeconds(1)), 1, 2, 50_000);

    private enum Flaw {
        HASH_SET,
        SET_OF,
        CLOCK,
        LOCALE,
        SHARED_RANDOM,
        UNSAVED_FIELD,
        WRITE_OUTSIDE,
        READ_OUTSIDE,
        READ_OF_GLOBAL_STATE,
        WRITE_FROM_STEP_WORLD,
        SHARED_PASSIVE_STATE,
        EXCEPTION
    }

    @Test
    void aSoundSpatialGamePassesWithEverySeatPlayedAndOneAbsence() {
        int[] plays = new int[4];
        Setup crowded = Swarm.setup(SETUP.rules(), 1, 6, 600);

        DeterminismCheck.of(crowded, Swarm::new, match -> {
                    plays[match.seat()]++;
                    match.submit(ByteBuffer.allocate(8).putLong(0, System.nanoTime()));
                })
                .withTicks(100)
                .run();

        assertThat(plays).containsExactly(100, 100, 100, 95);
    }

    @Test
    void everyRunShowsTheGameTheSameKindsOfAbsence() {
        List<Turn.Presence> seen = new ArrayList<>();

        DeterminismCheck.of(SETUP, watchingTheLastSeat(seen), match -> {})
                .withTicks(TICKS)
                .run();

        assertThat(seen).containsOnly(Turn.Presence.PRESENT, Turn.Presence.ABSENT, Turn.Presence.LEFT);
    }

    @Test
    void aBurstOfCommandsInATurnBasedGameRunsOnceAndInOrder() {
        Setup cards = Setup.of(Rules.turnBased("cards/1", Duration.ofMinutes(1)), 1);
        List<Integer> waiting = new ArrayList<>();

        DeterminismCheck.of(cards, setup -> new Tally(), match -> {
                    for (int i = 0; match.tick() == 0 && match.isThinking() && i < 600; i++) {
                        match.submit(ByteBuffer.allocate(4).putInt(0, i));
                    }
                    match.endTurn();
                    if (match.seat() == 0 && !match.pendingCommands().isEmpty()) {
                        waiting.add(match.pendingCommands().get(0).getInt());
                    }
                })
                .withTicks(5)
                .run();

        assertThat(waiting).containsExactly(0, 254, 508);
    }

    @Test
    void itCatchesAHashSetOfObjects() {
        assertCaught(Flaw.HASH_SET, "at tick 20, actor 2", "HashSet");
    }

    @Test
    void itCatchesSetOfEvenWithTwoElements() {
        assertCaught(Flaw.SET_OF, "at tick 20, actor 2", "actor2.memory: ", "second JVM", "Set.of");
    }

    @Test
    void itCatchesReadingTheClock() {
        assertCaught(Flaw.CLOCK, "at tick 20, actor 2", "clock");
    }

    @Test
    void itCatchesTheDefaultLocale() {
        assertCaught(Flaw.LOCALE, "at tick 20, actor 2", "second JVM");
    }

    @Test
    void itCatchesASharedRandomGenerator() {
        assertCaught(Flaw.SHARED_RANDOM, "at tick 20, actor ", "another order", "random generator");
    }

    @Test
    void itCatchesAFieldLeftOutOfSave() {
        assertCaught(Flaw.UNSAVED_FIELD, "at tick 20, actor 2", "actor2.memory: ", "save or load leaves out");
    }

    @Test
    void itCatchesAWriteOutsideTheSphereAndNamesBothActors() {
        assertCaught(Flaw.WRITE_OUTSIDE, "at tick 20, actor 2", "changed actor 0");
    }

    @Test
    void itCatchesTheOtherWaysOfLeavingTheSphere() {
        assertCaught(Flaw.READ_OUTSIDE, "at tick 20, actor 2", "outside the spheres");
        assertCaught(Flaw.READ_OF_GLOBAL_STATE, "at tick 20, actor 2", "outside the spheres");
        assertCaught(Flaw.WRITE_FROM_STEP_WORLD, "at tick 20", "stepWorld changed actor 2");
        assertCaught(Flaw.SHARED_PASSIVE_STATE, "outside the checksums", "lastMovers: ");
    }

    @Test
    void anExceptionInTheGameKeepsItsStackTrace() {
        assertThatThrownBy(check(setup -> new Flawed(setup, Flaw.EXCEPTION))::run)
                .hasMessageContaining("at tick 20, actor 2")
                .hasCauseInstanceOf(ArithmeticException.class);
    }

    @Test
    void aFactoryThatCantTravelAndAMissingJavaAreExplained() {
        Object captured = new Object();

        assertThatIllegalArgumentException()
                .isThrownBy(check(setup -> captured.hashCode() == 0 ? null : new Tally())::run)
                .withMessageContainingAll("java.lang.Object", "constructor reference");
        assertThatIllegalStateException()
                .isThrownBy(check(Swarm::new).withJavaHome(Path.of("no-such-java"))::run)
                .withMessageContaining("no-such-java");
    }

    private static DeterminismCheck.Factory<Swarm> watchingTheLastSeat(List<Turn.Presence> seen) {
        return setup -> new Swarm(setup) {
            @Override
            public void step(Turn turn) {
                super.step(turn);
                int seat = setup.seats() - 1;
                if (turn.contains(seat)) {
                    memory[seat] += turn.presence(seat).name().length();
                    seen.add(turn.presence(seat));
                }
            }
        };
    }

    private static void assertCaught(Flaw flaw, String... parts) {
        assertThatThrownBy(check(setup -> new Flawed(setup, flaw))::run)
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll(parts);
    }

    private static <G extends Game> DeterminismCheck<G> check(DeterminismCheck.Factory<G> factory) {
        Bot<G> bot = match -> match.input(ByteBuffer.allocate(8).putLong(0, match.tick() / 3));
        return DeterminismCheck.of(SETUP, factory, bot).withTicks(TICKS);
    }

    /** A swarm so sparse that nobody meets, with one flaw that first shows at one tick. */
    private static final class Flawed extends Swarm {
        private final Flaw flaw;
        private final Random shared = new Random(1);
        private long stepsTaken;
        private long globalTicks;
        private long lastMovers;

        Flawed(Setup setup, Flaw flaw) {
            super(setup);
            this.flaw = flaw;
        }

        @Override
        public void step(Turn turn) {
            super.step(turn);
            int actor = turn.actor(0);
            if (flaw == Flaw.SHARED_RANDOM && turn.tick() >= FLAWED_TICK) {
                memory[actor] += shared.nextLong();
            } else if (flaw == Flaw.SHARED_PASSIVE_STATE) {
                lastMovers = 31 * lastMovers + actor;
            } else if (actor == FLAWED_ACTOR && turn.tick() == FLAWED_TICK) {
                memory[flaw == Flaw.WRITE_OUTSIDE ? 0 : actor] += misstep();
            }
            stepsTaken += actor == FLAWED_ACTOR ? 1 : 0;
        }

        @Override
        public void stepWorld(WorldTurn turn) {
            super.stepWorld(turn);
            globalTicks++;
            memory[FLAWED_ACTOR] += flaw == Flaw.WRITE_FROM_STEP_WORLD && turn.tick() == FLAWED_TICK ? 1 : 0;
        }

        @Override
        public void save(DataOutput out) throws IOException {
            super.save(out);
            out.writeLong(lastMovers);
        }

        @Override
        public void load(DataInput in) throws IOException {
            super.load(in);
            lastMovers = in.readLong();
        }

        @Override
        public String dump() {
            return super.dump() + "lastMovers=" + lastMovers;
        }

        private long misstep() {
            return switch (flaw) {
                case HASH_SET ->
                    fold(new HashSet<>(
                            IntStream.range(0, 12).mapToObj(Unit::new).toList()));
                case SET_OF -> Set.of("north", "south").iterator().next().charAt(0);
                case CLOCK -> System.currentTimeMillis();
                case LOCALE -> "TITLE".toLowerCase(Locale.getDefault()).hashCode();
                case UNSAVED_FIELD -> stepsTaken;
                case WRITE_OUTSIDE -> 1;
                case READ_OUTSIDE -> memory[0];
                case READ_OF_GLOBAL_STATE -> globalTicks;
                case EXCEPTION -> Math.floorDiv(1, 0);
                default -> 0;
            };
        }

        private static long fold(Collection<Unit> units) {
            return units.stream().mapToLong(unit -> unit.id).reduce(0, (sum, id) -> sum * 31 + id);
        }
    }

    private static final class Unit {
        final int id;

        Unit(int id) {
            this.id = id;
        }
    }
}
