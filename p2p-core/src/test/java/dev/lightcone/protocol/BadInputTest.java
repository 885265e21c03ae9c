package dev.lightcone.protocol;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.lightcone.GameFactory;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.Turn;
import dev.lightcone.internal.codecs.wire.FragmentDecoder;
import dev.lightcone.internal.codecs.wire.HelloDecoder;
import dev.lightcone.internal.codecs.wire.StatusDecoder;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.testing.LinkConditions;
import java.nio.ByteBuffer;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest {
    @Test
    void aSphereThatOutrunsItsMaxSpeedEndsTheMatchNamingActorAndTick() {
        GameFactory<Walkers> sprinter = setup -> new Walkers(setup, 0, Walkers.FAR) {
            @Override
            public void step(Turn turn) {
                super.step(turn);
                places[1] += turn.tick() == 42 && turn.contains(1) ? SPEED + 1 : 0;
            }
        };
        Table<Walkers> table = new Table<>(Table.RULES, sprinter, 40).start();

        table.playToEnd();

        assertThat(table.outcome(1).kind()).isEqualTo(Outcome.Kind.GAME_FAULT);
        assertThat(table.outcome(1).message()).contains("maxSpeed", "tick 42").containsIgnoringCase("actor 1");
        assertThat(table.outcome(0).kind()).isEqualTo(Outcome.Kind.GAME_FAULT);
    }

    @Test
    void anExceptionInAStepEndsTheMatchCleanlyWithItsTickAndCause() {
        RuntimeException bug = new IllegalStateException("no such unit");
        GameFactory<Tally> buggy = setup -> new Tally(setup) {
            @Override
            public void step(Turn turn) {
                if (turn.tick() == 30) {
                    throw bug;
                }
            }
        };
        Table<Tally> table = new Table<>(Table.RULES, buggy, 40).start();

        table.playToEnd();

        assertThat(table.outcome(0).kind()).isEqualTo(Outcome.Kind.GAME_FAULT);
        assertThat(table.outcome(0).message()).contains("tick 30");
        assertThat(table.outcome(0).cause()).containsSame(bug);
        assertThat(table.peer(0).events()).last().extracting(MatchEvent::type).isEqualTo(MatchEvent.Type.ENDED);
    }

    @Test
    void malformedPacketsFromASeatAreCountedAndDropped() {
        Table<Tally> table =
                new Table<>(Table.RULES.withLength(300), Tally::new, 40).start().play(1000);
        assertThat(table.match(0).stats().rejectedPackets()).isZero();
        List<byte[]> malformed = List.of(
                new byte[] {99, 1, 2, 3},
                new byte[] {StatusDecoder.TEMPLATE_ID, 0, 0},
                new byte[] {FragmentDecoder.TEMPLATE_ID},
                new byte[] {HelloDecoder.TEMPLATE_ID, 1, 0, 0, 0, 0, 0, 0, -1, 127});

        malformed.forEach(bytes -> table.network.fabric().send(1, 0, new UnsafeBuffer(bytes), 0, bytes.length));

        table.finishInAgreement();
        table.assertNobodyWasAbsent();
        assertThat(table.match(0).stats().rejectedPackets()).isEqualTo(malformed.size());
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void noDamageToOneSeatsPacketsCrashesOrSplitsTheOthers(long seed) {
        Rules rules = Table.RULES.withSeats(3).withLength(600);
        Table<Tally> table = new Table<>(seed, rules, Tally::new, LinkConditions.roundTrip(ofMillis(40))).start();
        Dice dice = new Dice(seed);
        table.network.fabric().setWiretap((from, to, packet, length) -> {
            if (from == 2 && dice.chance(0.2)) {
                new UnsafeBuffer(packet).putByte(dice.between(0, length - 1), (byte) dice.bits());
            }
        });

        table.await(
                "the end", () -> !table.peer(0).isRunning() && !table.peer(1).isRunning());

        assertThat(table.outcome(0).kind()).as(table.outcome(0).message()).isEqualTo(Outcome.Kind.FINISHED);
        assertThat(table.outcome(1).finalHash()).isEqualTo(table.outcome(0).finalHash());
        assertThat(table.match(0).game().presentTicks).startsWith(600, 600);
        assertThat(table.match(0).stats().rejectedPackets()).isPositive();
    }

    @Test
    void anOversizedInputOrCommandIsRefusedWithTheLimit() {
        Match<Tally> match = new Table<>(Table.RULES, Tally::new, 40).start().match(0);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> match.input(ByteBuffer.allocate(129)))
                .withMessageContaining("128");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> match.submit(ByteBuffer.allocate(32 * 1024 + 1)))
                .withMessageContaining("32768");
    }
}
