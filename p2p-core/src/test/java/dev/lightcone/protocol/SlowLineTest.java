package dev.lightcone.protocol;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.MatchEvent;
import dev.lightcone.Rules;
import dev.lightcone.SeatStatus;
import dev.lightcone.testing.LinkConditions;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SlowLineTest {
    private static final int LONGEST = 32 * 1024;
    private static final int SECRET = 0x5EC12E7;
    private static final Rules TURNS = Rules.turnBased("test/1", ofSeconds(30));

    @ParameterizedTest
    @CsvSource({
        "2, 1000, 0, 32768, 7",
        "4, 1000, 0, 32768, 7",
        "4, 256, 0, 32768, 3",
        "2, 512, 5, 32768, 3",
        "2, 256, 0, 100, 1000"
    })
    void everyAcceptedCommandRunsInOrderAndNoStallNearsATimeout(
            int seats, int kilobits, int lossPercent, int length, int count) {
        LinkConditions line = line(kilobits).withLoss(lossPercent / 100.0);
        Table<Tally> table = new Table<>(1, Table.RULES.withSeats(seats), Tally::new, line)
                .start()
                .play(3000);

        for (int i = 0; i < count; i++) {
            assertThat(table.match(1).submit(ByteBuffer.allocate(length).putInt(0, i)))
                    .isTrue();
        }
        table.await("the commands", () -> ran(table, 0).size() == count);

        assertThat(ran(table, 0)).isEqualTo(IntStream.range(0, count).boxed().toList());
        assertThat(table.match(0).stats().longestStall()).isLessThan(ofMillis(300));
        table.assertNobodyWasAbsent();
    }

    @Test
    void aFastLineIsSoonFoundToBeFast() {
        Table<Tally> table =
                new Table<>(1, Table.RULES, Tally::new, line(10_000)).start().play(3000);

        IntStream.range(0, 7).forEach(i -> table.match(1).submit(ByteBuffer.allocate(LONGEST)));

        assertThat(table.await("the commands", () -> ran(table, 0).size() == 7)).isLessThan(ofSeconds(3));
    }

    @Test
    void randomLossDoesNotMakeAFastLinePassForASlowOne() {
        Table<Tally> table = new Table<>(
                        1, Table.RULES, Tally::new, line(10_000).withLoss(0.02))
                .start()
                .play(3000);

        IntStream.range(0, 7).forEach(i -> table.match(1).submit(ByteBuffer.allocate(LONGEST)));

        assertThat(table.await("the commands", () -> ran(table, 0).size() == 7)).isLessThan(ofSeconds(7));
        table.assertNobodyWasAbsent();
    }

    @Test
    void anEndedTurnWaitsForItsCommandsAndTakesNothingGivenSince() {
        Table<Tally> table =
                new Table<>(1, TURNS, Tally::new, line(128)).start().play(1000);
        table.peers.forEach(peer -> peer.setBot(match -> {}));
        table.match(1).input(Tally.number(5));
        table.match(1).submit(ByteBuffer.allocate(LONGEST).putInt(0, 1));
        table.peers.forEach(peer -> peer.match().endTurn());

        table.play(200).match(1).submit(Tally.number(2));
        table.match(1).input(Tally.number(9));
        table.await(
                "the turn",
                () -> table.peers.stream().allMatch(peer -> peer.match().tick() == 1));

        assertThat(ran(table, 0)).containsExactly(1);
        assertThat(table.match(0).game().hashes[1]).isEqualTo(5 + 2);
        assertThat(table.match(1).pendingCommands()).containsExactly(Tally.number(2));
        table.assertNobodyWasAbsent();
    }

    @Test
    void aCommandThatTravelsAheadCannotBeReadOnTheWire() {
        Table<Tally> table = new Table<>(TURNS, Tally::new, 40).start().play(1000);
        List<Integer> sightings = new ArrayList<>();
        table.network
                .fabric()
                .setWiretap((from, to, packet, length) -> IntStream.range(0, length - 3)
                        .filter(i -> packet.getInt(i, ByteOrder.BIG_ENDIAN) == SECRET)
                        .forEach(sightings::add));
        ByteBuffer command = ByteBuffer.allocate(LONGEST);
        while (command.hasRemaining()) {
            command.putInt(SECRET);
        }

        table.match(1).submit(command.flip());
        table.match(1).endTurn();
        table.play(5000);

        assertThat(table.peer(1).bytesSentTo(table.peer(0))).isGreaterThan(LONGEST);
        assertThat(sightings).isEmpty();
        table.match(0).endTurn();
        assertThat(table.await("the command", () -> ran(table, 0).contains(SECRET)))
                .isLessThan(ofMillis(200));
    }

    /** The second wait is longer than the others keep the log's bytes. */
    @ParameterizedTest
    @ValueSource(ints = {1000, 8000})
    void aPeerThatJoinsWhileACommandIsOnItsWayGetsAllOfIt(int waitMs) {
        Rules rules = Rules.realTime("test/1", 20)
                .withSeats(3)
                .withHorizon(ofSeconds(1))
                .withLength(1200);
        Table<Tally> table = new Table<>(rules, Tally::new, 40).start().play(2000);
        table.network.setConditions(table.peer(1), table.peer(0), line(80));
        table.match(1).submit(ByteBuffer.allocate(LONGEST).putInt(0, 7));

        table.play(waitMs).peer(2).restart(table.peer(0));
        table.awaitPresence(2, 2, SeatStatus.Presence.PRESENT);
        assertThat(ran(table, 2)).isEmpty();
        table.finishInAgreement();

        assertThat(ran(table, 2)).containsExactly(7);
        assertThat(table.events(2, MatchEvent.Type.WARNING)).isEmpty();
        assertThat(table.events(0, MatchEvent.Type.ABSENT))
                .extracting(MatchEvent::seat)
                .containsExactly(2);
    }

    @Test
    void aCommandThatWasOnItsWayWhenItsSeatWasRemovedRunsAfterTheReturn() {
        Table<Tally> table = new Table<>(1, Table.RULES.withSeats(3), Tally::new, line(1000))
                .start()
                .play(2000);
        table.match(1).submit(ByteBuffer.allocate(LONGEST).putInt(0, 7));

        table.play(500).peer(1).freeze(ofSeconds(3));
        table.play(10_000);

        assertThat(table.events(0, MatchEvent.Type.ABSENT)).hasSize(1);
        assertThat(ran(table, 0)).containsExactly(7);
    }

    private static LinkConditions line(int kilobits) {
        return LinkConditions.roundTrip(ofMillis(100)).withBandwidth(kilobits * 125L);
    }

    private static List<Integer> ran(Table<Tally> table, int viewer) {
        return table.match(viewer).game().commands.get(1);
    }
}
