package dev.lightcone.protocol;

import static dev.lightcone.MatchEvent.Type.ABSENT;
import static dev.lightcone.MatchEvent.Type.PRESENT;
import static dev.lightcone.MatchEvent.Type.RESTORED;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.GameFactory;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.MatchListener;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.SeatStatus;
import dev.lightcone.Turn;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.wire.Goodbye;
import java.util.ArrayList;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SplitTest {
    private static final Rules RULES = Rules.realTime("test/1", 20);

    @Test
    void bothPlayersOfASplitDuelFinishContested() {
        Table<Tally> table =
                new Table<>(RULES.withLength(200), Tally::new, 40).start().play(2000);
        table.isolate(1);
        table.playToEnd();

        assertThat(table.outcome(0).finalHash()).isNotEqualTo(table.outcome(1).finalHash());
        assertThat(List.of(table.outcome(0), table.outcome(1)))
                .allMatch(outcome -> outcome.kind() == Outcome.Kind.FINISHED && outcome.isContested());
    }

    @Test
    void onlyTheMinorityOfASplitFinishesContested() {
        Table<Tally> table = new Table<>(RULES.withSeats(3).withLength(200), Tally::new, 40)
                .start()
                .play(2000);
        table.isolate(0);
        table.playToEnd();

        assertThat(table.outcome(0).isContested()).isTrue();
        assertThat(table.outcome(1).isContested()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"leaves", "restarts", "returns"})
    void aDuelIsNotContestedIfTheOtherPlayer(String does) {
        Table<Tally> table =
                new Table<>(RULES.withLength(300), Tally::new, 40).start().play(2000);
        switch (does) {
            case "leaves" -> table.match(1).close();
            case "restarts" -> table.peer(1).restart(table.peer(0));
            default -> table.isolate(1);
        }
        table.play(3000).network.heal();
        table.playToEnd();

        assertThat(table.events(0, ABSENT)).hasSize(1);
        assertThat(table.outcome(0).isContested()).isFalse();
    }

    @Test
    void aPeerThatHearsOnlyTheGoodbyesOfThoseWhoFinishedWithoutItIsContested() {
        Table<Tally> table = new Table<>(RULES.withSeats(3).withLength(140), Tally::new, 40)
                .start()
                .play(2000);
        table.isolate(2);
        table.await("the others' end", () -> table.match(0).tick() >= 138);
        table.network.heal();

        UnsafeBuffer goodbye = Fixture.packet(Goodbye.of(true));
        for (int seat = 0; seat < 2; seat++) {
            table.network
                    .fabric()
                    .send(table.peer(seat).address(), table.peer(2).address(), goodbye, 0, goodbye.capacity());
        }
        table.play(25).isolate(2);
        table.playToEnd();

        assertThat(table.events(2, ABSENT)).extracting(MatchEvent::reason).containsOnly(MatchEvent.Reason.LEFT);
        assertThat(table.outcome(2).finalHash()).isNotEqualTo(table.outcome(0).finalHash());
        assertThat(table.outcome(2).isContested()).isTrue();
        assertThat(table.outcome(0).isContested()).isFalse();
    }

    @Test
    void halfOfTheSeatsPlayOnAfterOneTimeoutWithOneSecession() {
        Table<Tally> table = new Table<>(RULES.withSeats(4).withLength(200), Tally::new, 40)
                .start()
                .play(2000);
        table.peer(0).crash();
        table.peer(2).crash();
        table.finishInAgreement(1, 3);

        assertThat(table.match(3).stats().longestStall()).isLessThan(ofMillis(1600));
        assertThat(table.match(1).stats().restores() + table.match(3).stats().restores())
                .isZero();
        assertThat(table.outcome(3).isContested()).isTrue();
    }

    @Test
    void fewerThanHalfWaitTenTimeouts() {
        Table<Tally> table = new Table<>(RULES.withSeats(5).withLength(200), Tally::new, 40)
                .start()
                .play(2000);
        List.of(0, 1, 2).forEach(seat -> table.peer(seat).crash());

        assertThat(table.awaitEvent(4, ABSENT)).isBetween(ofSeconds(10), ofSeconds(12));
        table.finishInAgreement(3, 4);
        assertThat(table.match(3).stats().restores() + table.match(4).stats().restores())
                .isZero();
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "0, 1000", "0, 2000", "0, 5000", "3000, 2000"})
    void aHostThatSleepsUndoesNothingOfItsGuestsPlay(int offlineBeforeMs, int offlineAfterMs) {
        Table<Tally> table =
                new Table<>(RULES.withLength(1600), Tally::new, 40).start().play(2000);
        table.isolate(0);
        table.play(offlineBeforeMs).peer(0).freeze(ofSeconds(60));
        table.play(60_000 + offlineAfterMs).network.heal();
        table.finishInAgreement();

        assertThat(table.match(1).stats().restores()).isZero();
        assertThat(table.match(0).game().presentTicks[1]).isEqualTo(1600);
        assertThat(table.match(0).game().lastPresentTick).containsOnly(1599);
    }

    @Test
    void theLoserOfASplitHearsThatBothSeatsArePresentAgain() {
        Table<Tally> table =
                new Table<>(RULES.withLength(300), Tally::new, 40).start().play(2000);
        table.isolate(1);
        table.play(3000).network.heal();
        table.finishInAgreement();

        assertThat(table.peer(1).events())
                .filteredOn(event -> event.type() == ABSENT || event.type() == PRESENT)
                .extracting(event -> event.type() + " " + event.seat())
                .containsExactly("ABSENT 0", "PRESENT 0", "ABSENT 1", "PRESENT 1");
        assertThat(table.events(1, RESTORED)).extracting(MatchEvent::reason).containsExactly(MatchEvent.Reason.SPLIT);
    }

    @Test
    void aLoserWhoseWinnerDiesAtOnceGoesOnFromItsOwnState() {
        Table<Tally> table =
                new Table<>(RULES.withLength(600), Tally::new, 40).start().play(2000);
        table.isolate(1);
        table.play(3000).network.heal();
        table.await("the yielding", () -> table.match(1).phase() == Match.Phase.RESTORING);
        table.peer(0).crash();
        table.finishInAgreement(1);

        assertThat(table.match(1).game().presentTicks[1]).isEqualTo(600);
        assertThat(table.outcome(1).isContested()).isTrue();
    }

    @Test
    void aLoserThatWentOnAloneForWantOfItsWinnerYieldsAgainWhenTheyMeet() {
        Table<Tally> table =
                new Table<>(RULES.withLength(600), Tally::new, 40).start().play(2000);
        table.isolate(1);
        table.play(3000).network.heal();
        table.await("the yielding", () -> table.match(1).phase() == Match.Phase.RESTORING);
        table.play(20).isolate(1);
        table.awaitPresence(1, 0, SeatStatus.Presence.ABSENT);

        table.play(1000).network.heal();
        table.finishInAgreement();

        assertThat(table.match(1).game().presentTicks[0]).isEqualTo(600);
        assertThat(table.outcome(1).isContested()).isFalse();
    }

    @Test
    void effectsResumeAfterASplitHasTakenTheMatchFarBack() {
        GameFactory<Tally> noisy = setup -> new Tally(setup) {
            @Override
            public void step(Turn turn) {
                super.step(turn);
                turn.emit(turn.tick());
            }
        };
        Table<Tally> table = new Table<>(RULES, noisy, 40).start().play(2000);
        table.isolate(1);
        table.play(2000).match(0).pause(ofSeconds(30));
        table.play(31_000).network.heal();
        long heardUpTo = table.match(1).tick();
        table.awaitEvent(1, RESTORED);
        List<Long> heard = new ArrayList<>();
        table.peer(1).setListener(new MatchListener() {
            @Override
            public void onEvent(MatchEvent event) {}

            @Override
            public void onEffect(long tick, Object effect) {
                heard.add(tick);
            }
        });
        table.play(2000);

        assertThat(heard).hasSizeGreaterThan(30).doesNotHaveDuplicates().allMatch(tick -> tick < heardUpTo);
    }
}
