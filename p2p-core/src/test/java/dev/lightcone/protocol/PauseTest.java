package dev.lightcone.protocol;

import static dev.lightcone.MatchEvent.Type.PAUSED;
import static dev.lightcone.MatchEvent.Type.RESUMED;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lightcone.MatchEvent;
import org.junit.jupiter.api.Test;

class PauseTest {
    private final Table<Walkers> table = new Table<>(
                    Table.RULES.withSeats(3).withPauseLimit(ofSeconds(10)).withLength(600),
                    Walkers.at(0, 50, Walkers.FAR),
                    80)
            .start()
            .play(2000);

    @Test
    void allPeersStopAtOneTickAndGoOnWhenTheTimeIsUp() {
        assertThat(table.match(2).pause(ofSeconds(6))).isTrue();

        table.play(3000);
        long tick = table.events(2, PAUSED).get(0).tick();
        for (int seat = 0; seat < 3; seat++) {
            assertThat(table.match(seat).isPaused()).isTrue();
            assertThat(table.match(seat).tick()).isEqualTo(tick);
            assertThat(table.events(seat, PAUSED))
                    .extracting(MatchEvent::seat, MatchEvent::tick)
                    .containsExactly(tuple(2, tick));
        }
        assertThat(table.match(0).pause(ofSeconds(1))).isFalse();

        assertThat(table.awaitEvent(0, RESUMED)).isBetween(ofMillis(2900), ofMillis(4000));
        assertThat(table.play(1000).match(0).tick() - tick)
                .as("ticks in the second after")
                .isBetween(50L, 70L);
        table.finishInAgreement();
        table.assertNobodyWasAbsent();
    }

    @Test
    void aPeerThatRestartsDuringAPauseWaitsItOutToo() {
        table.match(0).pause(ofSeconds(9));
        table.play(500).peer(1).crash();
        table.peer(1).restart(table.peer(0));

        table.play(6000);

        assertThat(table.match(1).isPaused()).isTrue();
        table.finishInAgreement();
        assertThat(table.events(0, MatchEvent.Type.ABSENT))
                .extracting(MatchEvent::seat)
                .containsExactly(1);
    }

    @Test
    void onlyThePlayerWhoPausedCanResumeEarly() {
        table.match(1).pause(ofSeconds(10));

        table.play(2000).match(0).resume();
        assertThat(table.play(1000).match(2).isPaused()).isTrue();
        table.match(1).resume();

        assertThat(table.awaitEvent(2, RESUMED)).isLessThan(ofMillis(200));
    }

    @Test
    void aSeatCannotPauseBeyondItsLimit() {
        table.match(1).pause(ofMinutes(5));

        assertThat(table.awaitEvent(0, RESUMED)).isBetween(ofSeconds(10), ofSeconds(11));
        assertThat(table.play(1000).match(1).pause(ofSeconds(1))).isFalse();
        assertThat(table.match(0).pause(ofSeconds(1))).isTrue();
    }

    @Test
    void aPauseEndsEvenIfItsOwnerDies() {
        table.match(1).pause(ofSeconds(5));

        table.play(1000).peer(1).crash();

        table.finishInAgreement(0, 2);
    }

    @Test
    void twoPausesAtOnceRemoveNobody() {
        table.match(0).pause(ofSeconds(3));
        table.match(2).pause(ofSeconds(6));

        table.finishInAgreement();
        table.assertNobodyWasAbsent();
    }
}
