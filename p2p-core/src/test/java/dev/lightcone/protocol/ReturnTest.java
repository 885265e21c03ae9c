package dev.lightcone.protocol;

import static dev.lightcone.SeatStatus.Presence.ABSENT;
import static dev.lightcone.SeatStatus.Presence.FREE;
import static dev.lightcone.SeatStatus.Presence.PRESENT;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.GameFactory;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.SeatStatus;
import dev.lightcone.Setup;
import dev.lightcone.testing.LinkConditions;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReturnTest {
    private static final int STATE_BYTES = 64 << 20;

    static List<GameFactory<? extends Tally>> games() {
        return List.of(Tally::new, Walkers.at(0, 50, 100, Walkers.FAR));
    }

    @ParameterizedTest
    @MethodSource("games")
    void aRestartedPeerGetsItsSeatBackThroughAnyPeer(GameFactory<? extends Tally> game) {
        Table<? extends Tally> table = new Table<>(Table.RULES.withSeats(4).withLength(900), game, 80).start();
        table.play(2500).peer(0).crash();
        table.awaitPresence(1, 0, ABSENT);

        table.peer(0).restart(table.peer(3));

        assertThat(table.awaitPresence(0, 0, PRESENT)).isLessThan(ofSeconds(3));
        table.finishInAgreement();
        assertThat(table.match(0).seat()).isZero();
        assertThat(table.match(0).stats().restores()).isOne();
        assertThat(table.match(2).game().lastPresentTick).containsOnly(899);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aPeerMayRestartBeforeAnyoneHasMissedIt(int seats) {
        Table<Tally> table = new Table<>(Table.RULES.withSeats(seats).withLength(600), Tally::new, 40).start();

        table.play(2500).peer(0).restart(table.peer(1));

        table.finishInAgreement();
        assertThat(table.match(1).game().lastPresentTick).containsOnly(599);
        assertThat(table.match(1).game().presentTicks[1]).isEqualTo(600);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 12, 90})
    void aPeerComesBackByItselfAfterAFreeze(int seconds) {
        Rules rules = Rules.realTime("test/1", 20).withSeats(3).withLength(20L * (seconds + 10));
        Table<Tally> table = new Table<>(rules, Tally::new, 60).start().play(2000);

        table.peer(1).freeze(ofSeconds(seconds));

        table.finishInAgreement();
        assertThat(table.events(0, MatchEvent.Type.ABSENT))
                .extracting(MatchEvent::seat)
                .containsExactly(1);
        assertThat(table.events(0, MatchEvent.Type.PRESENT))
                .extracting(MatchEvent::seat)
                .containsExactly(1);
    }

    @ParameterizedTest
    @MethodSource("games")
    void aLateJoinerTakesAFreeSeat(GameFactory<? extends Tally> game) {
        joinLate(new Table<>(Table.RULES.withSeats(4).withLength(600), game, 60));
    }

    private static <G extends Tally> void joinLate(Table<G> table) {
        table.start(2).play(3000);
        assertThat(table.match(0).status(2).presence()).isEqualTo(FREE);

        table.peers.add(table.knock(1, Options.defaults().withProfile(Profile.named("Late"))));

        table.finishInAgreement();
        assertThat(table.match(2).seat()).isEqualTo(2);
        assertThat(table.match(0).status(2).profile().name()).isEqualTo("Late");
        assertThat(table.match(0).game().lastPresentTick).containsExactly(599, 599, 599, -1);
        assertThat(table.match(0).game().presentTicks[2])
                .isEqualTo(600 - table.events(0, MatchEvent.Type.PRESENT).get(0).tick());
    }

    @Test
    void nobodyIsAdmittedToTicksThatASeatHadRevealedBeforeItLeft() {
        Table<Walkers> table = new Table<>(Table.RULES.withSeats(3), Walkers.at(0, 50, Walkers.FAR), 40)
                .start()
                .play(2000);
        table.match(1).close();
        table.awaitPresence(0, 1, SeatStatus.Presence.ABSENT);
        table.peer(0).freeze(ofSeconds(3));
        table.play(2500).match(2).close();

        table.play(600).peer(1).restart(table.peer(0));
        table.awaitEvent(0, MatchEvent.Type.PRESENT);

        assertThat(table.events(0, MatchEvent.Type.PRESENT).get(0).tick())
                .isGreaterThanOrEqualTo(
                        table.events(0, MatchEvent.Type.ABSENT).get(1).tick());
    }

    @Test
    void twoLateJoinersAtDifferentPeersGetDifferentSeats() {
        Table<Tally> table = new Table<>(Table.RULES.withSeats(4).withLength(600), Tally::new, 60).start(2);

        table.play(1000).peers.add(table.knock(0, Options.defaults()));
        table.peers.add(table.knock(1, Options.defaults()));

        table.finishInAgreement();
        assertThat(table.match(0).game().lastPresentTick).containsOnly(599);
    }

    @ParameterizedTest
    @CsvSource({"2, 1, 5", "4, 2, 5", "5, 2, 5", "5, 2, 30", "3, 1, 30"})
    void afterASplitTheSideWithTheMajorityOrTheLowestSeatKeepsItsHistory(int seats, int losers, int seconds) {
        long length = 20L * (seconds + 15);
        Rules rules = Rules.realTime("test/1", 20).withSeats(seats).withLength(length);
        Table<Tally> table = new Table<>(rules, Tally::new, 60).start().play(2000);

        table.isolate(IntStream.range(seats - losers, seats).toArray());
        table.play(seconds * 1000).network.heal();

        table.finishInAgreement();
        Tally game = table.match(seats - 1).game();
        assertThat(game.lastPresentTick).containsOnly(length - 1);
        for (int seat = 0; seat < seats - losers; seat++) {
            assertThat(game.presentTicks[seat]).isEqualTo(length);
            assertThat(table.match(seat).stats().restores()).isZero();
        }
    }

    @Test
    void anAbsentPeerGivesUpWhenNobodyIsLeftToFollow() {
        Table<Tally> table =
                new Table<>(Table.RULES.withSeats(3), Tally::new, 40).start().play(2000);
        table.peer(2).restart(table.peer(0));
        table.await("the restore", () -> table.match(2).phase() == Match.Phase.RESTORING);

        table.peer(0).crash();
        table.peer(1).crash();
        table.playToEnd();

        assertThat(table.outcome(2).kind()).isEqualTo(Outcome.Kind.UNREACHABLE);
    }

    @Test
    void sixtyFourMegabytesOfStateArriveUnderLossWithoutStallingTheOthers() {
        Rules rules = Rules.realTime("test/1", 20).withSeats(3).withCheckpointInterval(ofSeconds(20));
        LinkConditions link = LinkConditions.roundTrip(ofMillis(40)).withBandwidth(12_500_000);
        Table<Hoard> table = new Table<>(1, rules, Hoard::new, link).start(2).play(21_000);
        double stalledBefore = table.match(0).stats().stalledTicks();
        table.peers.add(table.knock(0, Options.defaults()));
        table.link(0, 2, link.withLoss(0.05));
        table.link(1, 2, link.withLoss(0.05));

        table.awaitEvent(2, MatchEvent.Type.RESTORED);
        assertThat(table.match(0).stats().stalledTicks()).isEqualTo(stalledBefore);
        table.awaitPresence(2, 2, PRESENT);
        table.match(2).submit(Tally.number(Tally.END));

        table.finishInAgreement();
        assertThat(table.peer(0).bytesSentTo(table.peer(2)) + table.peer(1).bytesSentTo(table.peer(2)))
                .isBetween((long) STATE_BYTES, STATE_BYTES * 3L / 2);
        assertThat(table.events(2, MatchEvent.Type.RESTORING).stream()
                        .map(MatchEvent::progress)
                        .toList())
                .isSorted()
                .anyMatch(progress -> progress > 0.2 && progress < 0.8);
        table.assertNobodyWasAbsent();
    }

    /** Its state is large only when saved, which spares the test's heap; a load checks every byte. */
    private static final class Hoard extends Tally {
        private static final int PAGE_BYTES = 1 << 16;

        Hoard(Setup setup) {
            super(setup);
        }

        @Override
        public void save(DataOutput out) throws IOException {
            super.save(out);
            byte[] page = firstPage();
            for (int number = 0; number < STATE_BYTES / PAGE_BYTES; number++) {
                out.write(numbered(page, number));
            }
        }

        @Override
        public void load(DataInput in) throws IOException {
            super.load(in);
            byte[] page = firstPage();
            byte[] loaded = new byte[PAGE_BYTES];
            for (int number = 0; number < STATE_BYTES / PAGE_BYTES; number++) {
                in.readFully(loaded);
                assertThat(Arrays.mismatch(loaded, numbered(page, number))).isEqualTo(-1);
            }
        }

        private static byte[] numbered(byte[] page, int number) {
            ByteBuffer.wrap(page).putInt(number);
            return page;
        }

        private static byte[] firstPage() {
            byte[] page = new byte[PAGE_BYTES];
            new SplittableRandom(1).nextBytes(page);
            return page;
        }
    }
}
