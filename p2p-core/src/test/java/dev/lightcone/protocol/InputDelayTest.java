package dev.lightcone.protocol;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.testing.LinkConditions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputDelayTest {
    private static final Duration FRAME = ofNanos(16_666_667);

    @ParameterizedTest
    @EnumSource(names = {"SEALED", "SIGNED"})
    void aFarSeatOnASlowLinkCostsTwoNearOnesNoDelay(Protection protection) {
        Table<Walkers> table = nearPairAndSlowThird(protection, Walkers.at(0, 50, Walkers.FAR));

        assertThat(highestDelay(table, 0, 10_000)).isBetween(1, 5);
        assertThat(highestDelay(table, 1, 10_000)).isBetween(1, 5);
        assertThat(highestDelay(table, 2, 10_000)).isZero();
        assertThat(table.match(0).status(1).isInLockstep()).isTrue();
        assertThat(table.match(0).status(2).isInLockstep()).isFalse();
        assertThat(table.match(0).stats().stalledTicks()).isLessThan(5);
    }

    @ParameterizedTest
    @CsvSource({"2, SEALED, 1000, 1", "2, OPEN, 2000, 1", "4, SIGNED, 1000, 1", "2, SEALED, 16667, 2"})
    void onALanOneTickIsEnoughForAGameThatPollsOften(int seats, Protection protection, int pollMicros, int delay) {
        Rules rules = Table.RULES.withSeats(seats).withProtection(protection);
        Table<Tally> table = new Table<>(rules, Tally::new, 1);
        for (int seat = 0; seat < seats; seat++) {
            table.sit(Options.defaults()).setPollInterval(Duration.ofNanos(1000L * pollMicros));
        }
        table.start().play(4000);

        assertThat(highestDelay(table, 0, 3000)).isEqualTo(delay);
        assertThat(table.match(0).stats().stalledTicks()).isZero();
    }

    @Test
    void inPlainLockstepTheSlowestLinkSetsEveryonesDelay() {
        Table<Tally> table = nearPairAndSlowThird(Protection.SIGNED, Tally::new);

        assertThat(highestDelay(table, 0, 5000)).isBetween(18, 26);
    }

    @Test
    void seatsFarApartNeitherDelayNorStall() {
        Table<Walkers> table = new Table<>(Table.RULES.withLength(1200), Walkers.at(0, Walkers.FAR), 300).start();

        table.finishInAgreement();

        assertThat(table.peers).extracting(peer -> peer.match().stats()).allSatisfy(stats -> {
            assertThat(stats.meanInputDelay()).isLessThan(0.5);
            assertThat(stats.stalledTicks()).isZero();
            assertThat(stats.freeTicks()).isGreaterThanOrEqualTo(1200);
            assertThat(stats.lockstepTicks()).isZero();
        });
    }

    @Test
    void theDelayRisesInTimeForAMeetingAndFallsAfterIt() {
        Table<Walkers> table = new Table<>(Table.RULES, Walkers.at(0, 2000), 100).start();
        table.play(2000);
        assertThat(table.match(0).status(0).inputDelay()).isZero();

        table.peer(1).setBot(match -> match.input(Walkers.towards(0)));
        table.await("the meeting", () -> table.match(0).status(1).isInLockstep());
        assertThat(highestDelay(table, 0, 1000)).isBetween(6, 10);

        table.peer(1).setBot(match -> match.input(Walkers.towards(2000)));
        table.play(6000);
        assertThat(table.match(0).status(0).inputDelay()).isZero();
        assertThat(table.match(0).stats().stalledTicks()).isLessThan(1);
    }

    @Test
    void openModeNeedsAboutHalfTheDelay() {
        int sealed =
                highestDelay(new Table<>(Table.RULES, Tally::new, 200).start().play(3000), 0, 2000);
        Rules open = Table.RULES.withProtection(Protection.OPEN);

        assertThat(sealed).isBetween(12, 16);
        assertThat(highestDelay(new Table<>(open, Tally::new, 200).start().play(3000), 0, 2000))
                .isBetween(6, 9);
    }

    @Test
    void aCommandRunsExactlyAFixedDelayLater() {
        Table<Tally> table = new Table<>(Rules.realTime("test/1", 5).withInputDelay(2), Tally::new, 40).start();
        table.await("tick 9 to be stepped", () -> table.match(0).tick() == 10);
        table.play(100);

        table.match(0).submit(Tally.number(7));
        table.await("the command", () -> !table.match(0).game().commands.get(0).isEmpty());

        assertThat(table.match(0).tick() - 1).isEqualTo(12);
    }

    @Test
    void aFixedDelayThatIsTooShortIsReportedAsItReallyIsAndWarnedOfOnce() {
        Table<Tally> table = new Table<>(Table.RULES.withInputDelay(3), Tally::new, 100)
                .start()
                .play(30_000);
        long tick = table.match(0).tick();
        table.match(0).submit(Tally.number(7));
        table.await("the command", () -> !table.match(0).game().commands.get(0).isEmpty());
        long trueTicks = table.match(0).tick() - 1 - tick;

        assertThat(trueTicks).isGreaterThanOrEqualTo(6);
        assertThat(table.match(0).stats().meanInputDelay()).isCloseTo((double) trueTicks, within(1.0));
        assertThat((long) table.match(1).status(0).inputDelay()).isCloseTo(trueTicks, within(1L));
        assertThat(table.match(0).stats().stalledTicks()).as("of 1,800").isLessThan(90);
        assertThat(table.events(0, MatchEvent.Type.WARNING))
                .extracting(MatchEvent::reason)
                .containsExactly(MatchEvent.Reason.DELAY_TOO_SHORT);

        table.peer(1).freeze(ofMillis(250));
        assertThat(table.play(1000).match(0).stats().longestStall()).isGreaterThan(ofMillis(200));
    }

    @Test
    void aFixedDelayThatIsLongEnoughDrawsNoWarningForAHiccup() {
        Table<Tally> table = new Table<>(Table.RULES.withInputDelay(9), Tally::new, 100)
                .start()
                .play(5000);
        table.peer(1).freeze(ofMillis(250));

        assertThat(table.play(5000).events(0, MatchEvent.Type.WARNING)).isEmpty();
        assertThat(table.match(0).stats().meanInputDelay()).isCloseTo(9, within(0.1));
    }

    /** A round trip is 6 ticks, and each of the two legs may wait for a frame at either end. */
    @ParameterizedTest
    @ValueSource(ints = {0, 2, 4, 6, 8, 10, 12, 14, 16})
    void pollingOnceAFrameAtAnyPhaseNeitherStallsNorInflatesTheDelay(int phaseMs) {
        Table<Tally> table = new Table<>(Table.RULES, Tally::new, 100);
        table.sit(Options.defaults()).setPollInterval(FRAME);
        table.sit(Options.defaults()).setPollInterval(FRAME).setClockDrift(100);
        table.peer(0).freeze(Duration.ZERO);
        table.peer(1).freeze(ofMillis(phaseMs));
        table.start().play(3000);
        double stalledWhileSettling = table.match(0).stats().stalledTicks();

        assertThat(highestDelay(table, 0, 20_000)).isBetween(6, 10);
        assertThat(table.match(0).stats().stalledTicks()).isEqualTo(stalledWhileSettling);
    }

    @Test
    void noCommandIsLostDoubledOrReorderedWhileTheDelayRisesAndFallsUnderLoss() {
        Table<Tally> table = new Table<>(Table.RULES.withLength(2400), Tally::new, 20).start();
        List<Integer> submitted = new ArrayList<>();
        List<Integer> delays = new ArrayList<>();

        for (int roundTripMs : new int[] {20, 250, 20, 150, 20}) {
            table.network.setConditions(LinkConditions.roundTrip(ofMillis(roundTripMs))
                    .withLoss(0.08)
                    .withDuplicates(0.05)
                    .withReordering(0.05));
            for (int i = 0; i < 700; i++) {
                assertThat(table.match(1).submit(Tally.number(submitted.size())))
                        .isTrue();
                submitted.add(submitted.size());
                table.play(10);
            }
            delays.add(table.match(1).status(1).inputDelay());
        }
        table.finishInAgreement();

        assertThat(delays.get(1)).isGreaterThan(delays.get(0) + 5).isGreaterThan(delays.get(2) + 5);
        assertThat(table.match(0).game().commands.get(1)).isEqualTo(submitted);
    }

    @Test
    void clocksThatDriftApartStayOnOneTick() {
        Table<Walkers> table = new Table<>(Table.RULES, Walkers.at(0, Walkers.FAR), 60).start();
        table.peer(0).setClockDrift(3000);
        table.peer(1).setClockDrift(-3000);

        table.play(60_000);

        assertThat(table.match(0).tick()).isCloseTo(table.match(1).tick(), within(2L));
        assertThat(table.match(0).tick()).isCloseTo(3600, within(40L));
    }

    private static <G extends Game> Table<G> nearPairAndSlowThird(Protection protection, GameFactory<G> factory) {
        Table<G> table = new Table<>(Table.RULES.withSeats(3).withProtection(protection), factory, 300);
        table.sit(Options.defaults());
        table.sit(Options.defaults());
        table.link(0, 1, LinkConditions.roundTrip(ofMillis(20)));
        return table.start().play(3000);
    }

    private static int highestDelay(Table<?> table, int seat, int duringMs) {
        int highest = 0;
        for (int ms = 0; ms < duringMs; ms += 10) {
            highest = Math.max(highest, table.play(10).match(seat).status(seat).inputDelay());
        }
        return highest;
    }
}
