package dev.lightcone.protocol;

import static dev.lightcone.MatchEvent.Type.ABSENT;
import static dev.lightcone.MatchEvent.Type.EVICTED;
import static dev.lightcone.MatchEvent.Type.WARNING;
import static dev.lightcone.SeatStatus.Presence.PRESENT;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.MatchEvent;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.SeatStatus;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadLineTest {
    private static final Rules RULES = Rules.realTime("test/1", 20);

    @ParameterizedTest
    @CsvSource({"4, 3", "2, 0", "2, 1"})
    void aPlayerWhoseLineKeepsDroppingOutKeepsItsSeat(int seats, int unlucky) {
        Table<Tally> table = flicker(RULES.withSeats(seats), unlucky, 17);
        table.awaitPresence(0, seats - 1, PRESENT);
        table.awaitPresence(seats - 1, seats - 1, PRESENT);
        table.match(0).submit(Tally.number(Tally.END));
        table.finishInAgreement();

        assertThat(table.events(0, EVICTED)).isEmpty();
    }

    @Test
    void aSeatThatKeepsStallingTheOthersWaitsLongerAndSoCostsThemLittle() {
        Table<Tally> table = flicker(RULES.withSeats(4), 3, 30);

        assertThat(table.match(0).stats().stalledTicks() / table.match(0).tick())
                .isLessThan(0.05);
        assertThat(table.events(3, WARNING)).extracting(MatchEvent::reason).contains(MatchEvent.Reason.RETURN_DELAYED);
    }

    @Test
    void oldRemovalsAreForgiven() {
        Table<Tally> table = flicker(RULES.withSeats(3), 2, 10).play(400_000);
        table.isolate(2);
        table.play(1500).network.heal();

        assertThat(table.match(0).status(2).presence()).isEqualTo(SeatStatus.Presence.ABSENT);
        assertThat(table.awaitPresence(0, 2, PRESENT)).isLessThan(ofSeconds(2));
    }

    @Test
    void betweenTwoSeatsABrokenLinkCountsAgainstNeither() {
        Table<Tally> table = flicker(RULES.withRemovalLimit(1), 0, 3).play(5000);

        assertThat(table.events(0, ABSENT)).hasSize(3);
        assertThat(table.match(1).status(1).presence()).isEqualTo(PRESENT);
    }

    @Test
    void betweenTwoSeatsAPeersOwnFreezesReachTheLimit() {
        Table<Tally> table = new Table<>(RULES.withRemovalLimit(2), Tally::new, 40).start();
        table.play(2000).peer(1).freeze(ofSeconds(2));
        table.play(6000).peer(1).freeze(ofSeconds(2));
        table.awaitEvent(1, MatchEvent.Type.ENDED);

        assertThat(table.outcome(1).kind()).isEqualTo(Outcome.Kind.EVICTED);
        assertThat(table.outcome(1).message()).contains("lateness").doesNotContain("cheat");
        assertThat(table.events(0, EVICTED))
                .extracting(MatchEvent::reason)
                .containsExactly(MatchEvent.Reason.REMOVAL_LIMIT);
    }

    @Test
    void aCommandThatIsLostToAbsenceIsHandedBack() {
        Table<Tally> table = new Table<>(RULES.withSeats(3).withLength(300), Tally::new, 40)
                .start()
                .play(2000);
        table.match(2).submit(Tally.number(1));
        table.play(1000).isolate(2);
        table.match(2).submit(Tally.number(2));
        table.play(2000).network.heal();
        table.finishInAgreement();

        assertThat(table.match(0).game().commands.get(2)).containsExactly(1);
        assertThat(table.events(2, WARNING)).singleElement().satisfies(event -> {
            assertThat(event.reason()).isEqualTo(MatchEvent.Reason.COMMAND_LOST);
            assertThat(event.command()).isEqualTo(Tally.number(2));
        });
    }

    @Test
    void aSeatsPauseTimeSurvivesItsRestart() {
        Table<Tally> table = new Table<>(RULES.withSeats(3).withPauseLimit(ofSeconds(5)), Tally::new, 40)
                .start()
                .play(2000);
        table.match(1).pause(ofSeconds(5));
        table.play(7000).peer(1).restart(table.peer(0));
        table.awaitPresence(1, 1, PRESENT);

        assertThat(table.play(500).match(1).pause(ofSeconds(1))).isFalse();
        assertThat(table.match(2).pause(ofSeconds(1))).isTrue();
    }

    /** One seat's line drops out for 1.5 s in every 10. */
    private static Table<Tally> flicker(Rules rules, int seat, int times) {
        Table<Tally> table = new Table<>(rules, Tally::new, 40).start();
        table.peers.forEach(peer -> peer.setPollInterval(Duration.ofMillis(16)));
        for (int i = 0; i < times; i++) {
            table.play(8500).isolate(seat);
            table.play(1500).network.heal();
        }
        return table;
    }
}
