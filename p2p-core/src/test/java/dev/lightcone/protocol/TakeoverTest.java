package dev.lightcone.protocol;

import static dev.lightcone.SeatStatus.Presence.PRESENT;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.GameFactory;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A match goes on for as long as any peer holds its state, present or not. */
class TakeoverTest {
    private static final Rules RULES = Rules.realTime("test/1", 20).withLength(600);

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSeatThatWasVotedOutGoesOnWhenAllWhoVotedCrash(boolean isSpatial) {
        GameFactory<? extends Tally> game = isSpatial ? Walkers.at(0, 50, 100, 150) : Tally::new;
        Table<? extends Tally> table = votedOut(new Table<>(RULES.withSeats(4), game, 40).start(), 3);
        long seenUpTo = table.match(3).frontier(0);
        for (int seat = 0; seat < 3; seat++) {
            table.peer(seat).crash();
        }

        assertThat(table.awaitPresence(3, 3, PRESENT)).isBetween(ofSeconds(7), ofSeconds(9));
        table.peer(1).restart(table.peer(3));
        table.finishInAgreement(1, 3);

        assertThat(table.match(3).stats().restores()).isZero();
        assertThat(table.match(3).game().lastPresentTick[0]).isGreaterThanOrEqualTo(seenUpTo - 1);
        assertThat(table.match(3).game().lastPresentTick[3]).isEqualTo(599);
        assertThat(table.outcome(3).isContested()).isTrue();
    }

    @Test
    void aNewcomerThatHasTheStateOutlivesAHostThatLeavesBeforeAdmittingIt() {
        Table<Tally> table = new Table<>(RULES, Tally::new, 200).start(1).play(3000);
        table.peers.add(table.knock(0, Options.defaults()));
        table.awaitEvent(1, MatchEvent.Type.RESTORED);
        table.match(0).close();

        table.finishInAgreement(1);

        assertThat(table.events(1, MatchEvent.Type.STARTED)).hasSize(1);
        assertThat(table.match(1).game().presentTicks[0]).isGreaterThanOrEqualTo(60);
        assertThat(table.outcome(1).isContested()).isFalse();
    }

    @Test
    void aTakeoverUndoesNothingOfAPresentSeatsPlayThoughItIsOneAgainstOne() {
        Table<Tally> table = votedOut(new Table<>(RULES.withSeats(3), Tally::new, 40).start(), 0);
        table.isolate(0);
        table.match(1).close();
        table.awaitPresence(0, 0, PRESENT);

        table.play(1000).network.heal();
        table.finishInAgreement(0, 2);

        assertThat(table.match(2).stats().restores()).isZero();
        assertThat(table.match(0).game().presentTicks[2]).isEqualTo(600);
        assertThat(table.match(0).game().lastPresentTick[0]).isEqualTo(599);
    }

    @Test
    void anEvictedSeatTakesNothingOver() {
        Table<Tally> table = votedOut(new Table<>(RULES.withSeats(3).withRemovalLimit(1), Tally::new, 40).start(), 2);
        table.peer(0).crash();
        table.peer(1).crash();

        table.playToEnd();

        assertThat(table.outcome(2).kind()).isEqualTo(Outcome.Kind.EVICTED);
    }

    /** Mutes the seat until it has heard of its removal. */
    private static <G extends Tally> Table<G> votedOut(Table<G> table, int seat) {
        table.play(3000);
        table.peers.forEach(other -> table.network.cut(table.peer(seat), other));
        table.await("the removal", () -> table.match(seat).status(seat).presence() != PRESENT);
        table.network.heal();
        assertThat(table.events(seat, MatchEvent.Type.ABSENT))
                .extracting(MatchEvent::seat)
                .containsExactly(seat);
        return table;
    }
}
