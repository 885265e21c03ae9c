package dev.lightcone.protocol;

import static dev.lightcone.MatchEvent.Type.ABSENT;
import static dev.lightcone.MatchEvent.Type.EVICTED;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.SeatStatus;
import dev.lightcone.internal.codecs.wire.RevealDecoder;
import dev.lightcone.testing.LinkConditions;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeoutTest {
    private static final Rules TURNS = Rules.turnBased("test/1", ofSeconds(30));

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void eitherOfTwoSeatsPlaysOnOneTimeoutAfterTheOtherDies(int dead) {
        int survivor = 1 - dead;
        Table<Tally> table =
                new Table<>(Table.RULES.withLength(600), Tally::new, 50).start().play(2000);

        table.peer(dead).crash();

        assertThat(table.awaitEvent(survivor, ABSENT)).isBetween(ofMillis(1000), ofMillis(1500));
        table.finishInAgreement(survivor);
        MatchEvent absence = table.events(survivor, ABSENT).get(0);
        assertThat(absence.seat()).isEqualTo(dead);
        assertThat(table.match(survivor).game().lastPresentTick[dead]).isEqualTo(absence.tick() - 1);
        assertThat(table.match(survivor).game().presentTicks[survivor]).isEqualTo(600);
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 3000})
    void theTimeoutIsTheOneInTheRules(int timeoutMs) {
        Rules rules = Table.RULES.withRevealTimeout(ofMillis(timeoutMs));
        Table<Tally> table = new Table<>(rules, Tally::new, 20).start().play(2000);

        table.peer(1).crash();

        assertThat(table.awaitEvent(0, ABSENT)).isBetween(ofMillis(timeoutMs), ofMillis(timeoutMs + 300));
    }

    @Test
    void anActionThatArrivesAfterTheTimeoutIsIgnoredByBothPeers() {
        Table<Tally> table =
                new Table<>(Table.RULES.withLength(900), Tally::new, 50).start().play(2000);
        table.network.setConditions(
                table.peer(1), table.peer(0), LinkConditions.perfect().withDelay(ofSeconds(2)));
        table.match(1).submit(Tally.number(1));
        table.play(500);
        table.network.setConditions(LinkConditions.roundTrip(ofMillis(50)));

        table.awaitEvent(0, ABSENT);
        table.awaitPresence(0, 1, SeatStatus.Presence.PRESENT);
        table.match(1).submit(Tally.number(2));
        table.finishInAgreement();

        assertThat(table.match(1).game().commands.get(1)).containsExactly(2);
    }

    @Test
    void aWithheldRevealTradesTheActionForAbsence() {
        Table<Tally> table = new Table<>(TURNS, Tally::new, 50).start();
        Muzzle.before(table, 1, RevealDecoder.TEMPLATE_ID);
        table.await(
                "the turn", () -> table.match(0).isThinking() && table.match(1).isThinking());
        table.match(1).submit(Tally.number(5));
        table.match(1).endTurn();
        table.play(200).match(0).endTurn();

        table.play(500);
        assertThat(table.match(0).status(1).waitingFor()).isEqualTo(SeatStatus.Wait.REVEAL);
        assertThat(table.awaitEvent(0, ABSENT)).isLessThan(ofSeconds(1));

        table.await("the step", () -> table.match(0).tick() == 1);
        assertThat(table.events(0, ABSENT).get(0).text()).isEqualTo("late reveal");
        assertThat(table.match(0).game().presentTicks).containsExactly(1, 0);
        assertThat(table.match(0).game().commands.get(1)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"2, true", "2, false", "4, true", "4, false"})
    void theOthersPlayOnWhenAPeerGoesAtTickZero(int seats, boolean isPolite) {
        Table<Tally> table = new Table<>(Table.RULES.withSeats(seats).withLength(300), Tally::new, 60);
        while (table.peers.size() < seats) {
            table.sit(Options.defaults());
        }
        table.awaitEvent(1, MatchEvent.Type.STARTED);
        assertThat(table.match(1).tick()).isZero();

        go(table, 1, isPolite);

        table.finishInAgreement(
                IntStream.range(0, seats).filter(seat -> seat != 1).toArray());
        assertThat(table.match(0).game().presentTicks[0]).isEqualTo(300);
        assertThat(table.match(0).game().presentTicks[1]).isLessThan(20);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theOthersPlayOnWhenAPeerGoesBetweenItsCommitmentAndItsReveal(boolean isPolite) {
        Table<Tally> table = new Table<>(TURNS.withSeats(3).withLength(2), Tally::new, 60).start();
        table.await("the turn", () -> table.match(1).isThinking());
        table.match(1).endTurn();
        table.play(200);

        go(table, 1, isPolite);
        table.peers.forEach(peer -> peer.setBot(Match::endTurn));

        table.finishInAgreement(0, 2);
        assertThat(table.match(2).game().presentTicks).containsExactly(2, 0, 2);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 5})
    void aPeerThatLeavesCostsTheOthersNoTimeout(int seats) {
        Table<Tally> table = new Table<>(Table.RULES.withSeats(seats), Tally::new, 40)
                .start()
                .play(2000);

        table.match(0).close();
        table.play(2000);

        assertThat(table.outcome(0).kind()).isEqualTo(Outcome.Kind.LEFT);
        assertThat(table.events(1, ABSENT))
                .extracting(MatchEvent::seat, MatchEvent::text)
                .containsExactly(tuple(0, "left"));
        assertThat(table.match(1).stats().longestStall()).isLessThan(ofMillis(300));
    }

    @Test
    void aFarPeerThatFreezesForASecondStallsNobodyAndStays() {
        Rules rules = Table.RULES.withSeats(3).withLength(600);
        Table<Walkers> table =
                new Table<>(rules, Walkers.at(0, 50, Walkers.FAR), 100).start().play(3000);
        double stalledBefore = table.match(0).stats().stalledTicks();
        int delayBefore = table.match(0).status(0).inputDelay();

        table.peer(2).freeze(ofSeconds(1));

        assertThat(table.play(1000).match(0).status(0).inputDelay()).isLessThanOrEqualTo(delayBefore);
        table.finishInAgreement();
        table.assertNobodyWasAbsent();
        assertThat(table.match(0).stats().stalledTicks()).isEqualTo(stalledBefore);
    }

    @Test
    void aFarPeerThatStaysSilentIsRemovedOnceItBlocksSomeone() {
        Table<Walkers> table = new Table<>(Table.RULES, Walkers.at(0, Walkers.FAR), 100)
                .start()
                .play(2000);

        table.peer(1).crash();

        assertThat(table.awaitEvent(0, ABSENT)).isBetween(ofMillis(3000), ofMillis(4500));
    }

    @Test
    void aPeersOwnFreezeIsNobodyElsesLateness() {
        Table<Tally> table =
                new Table<>(Table.RULES.withLength(400), Tally::new, 50).start().play(2000);

        table.peer(0).freeze(ofSeconds(5));
        table.peer(1).freeze(ofMillis(5200));

        table.finishInAgreement();
        table.assertNobodyWasAbsent();
    }

    @Test
    void latenessInSmallDosesAddsUp() {
        Table<Tally> table =
                new Table<>(Table.RULES.withSeats(3), Tally::new, 40).start().play(2000);

        for (int dose = 0; dose < 10 && table.events(0, ABSENT).isEmpty(); dose++) {
            table.peer(2).freeze(ofMillis(600));
            table.play(800);
        }

        assertThat(table.events(0, ABSENT)).extracting(MatchEvent::seat).containsExactly(2);
    }

    @Test
    void rareHiccupsAreForgiven() {
        Table<Tally> table = new Table<>(Table.RULES.withSeats(3), Tally::new, 40).start();

        for (int dose = 0; dose < 5; dose++) {
            table.play(15_000).peer(2).freeze(ofMillis(600));
        }

        table.play(2000).assertNobodyWasAbsent();
    }

    @Test
    void aSeatThatIsLateTooOftenIsEvictedForGood() {
        Table<Tally> table = new Table<>(Table.RULES.withSeats(3).withRemovalLimit(2), Tally::new, 40).start();

        table.play(1000).peer(2).freeze(ofSeconds(2));
        table.awaitPresence(0, 2, SeatStatus.Presence.ABSENT);
        table.awaitPresence(0, 2, SeatStatus.Presence.PRESENT);
        table.play(1000).peer(2).freeze(ofSeconds(2));
        table.awaitEvent(2, MatchEvent.Type.ENDED);

        assertThat(table.outcome(2).kind()).isEqualTo(Outcome.Kind.EVICTED);
        assertThat(table.events(1, EVICTED)).extracting(MatchEvent::seat).containsExactly(2);
        table.peer(2).restart(table.peer(0));
        table.await("the refusal", () -> !table.match(2).isOpen());
        assertThat(table.outcome(2).kind()).isIn(Outcome.Kind.EVICTED, Outcome.Kind.REFUSED);
    }

    private static void go(Table<?> table, int seat, boolean isPolite) {
        if (isPolite) {
            table.match(seat).close();
        }
        table.peer(seat).crash();
    }
}
