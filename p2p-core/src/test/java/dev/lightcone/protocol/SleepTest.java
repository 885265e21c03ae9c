package dev.lightcone.protocol;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.internal.simulation.Node;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Timers across a sleep, on a machine whose {@code nanoTime} counts it and on one where that stands still. */
class SleepTest {
    private static final Rules TURNS = Rules.turnBased("test/1", ofSeconds(20));

    enum Machine {
        WINDOWS,
        LINUX;

        void nap(Node<?> peer, int seconds) {
            if (this == WINDOWS) {
                peer.freeze(ofSeconds(seconds));
            } else {
                peer.sleep(ofSeconds(seconds));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"WINDOWS, 0", "WINDOWS, 1", "LINUX, 0", "LINUX, 1"})
    void aNapInsideAPauseEndsItNoLater(Machine machine, int pauser) {
        Table<Tally> table =
                new Table<>(Table.RULES.withLength(600), Tally::new, 40).start().play(2000);
        table.match(pauser).pause(ofSeconds(20));

        machine.nap(table.play(2000).peer(1), 15);
        table.play(17_500);

        assertThat(table.peers).allMatch(peer -> peer.match().isPaused());
        table.await("the end of the pause", () -> !table.match(0).isPaused());
        assertThat(table.await("the sleeper", () -> !table.match(1).isPaused())).isLessThan(ofMillis(100));
        table.finishInAgreement();
        table.assertNobodyWasAbsent();
    }

    /** The time of day is the only sign of a sleep on Linux, and so a false one when it is set. */
    @ParameterizedTest
    @CsvSource({"2, 0", "2, 1", "3, 0", "3, 1"})
    void settingTheTimeOfDayForwardInAPauseRemovesNobody(int seats, int pauser) {
        Table<Tally> table = new Table<>(Table.RULES.withSeats(seats).withLength(600), Tally::new, 40)
                .start()
                .play(2000);
        table.match(pauser).pause(ofSeconds(20));

        table.play(2000).peer(1).setTimeOfDayForward(ofHours(1));
        table.play(2000);

        // Its own pause ends for all, and another's for nobody.
        assertThat(table.peers).allMatch(peer -> peer.match().isPaused() == (pauser != 1));
        table.finishInAgreement();
        table.assertNobodyWasAbsent();
    }

    @ParameterizedTest
    @EnumSource
    void aNapThatOutlastsTheDeadOwnersPauseEndsIt(Machine machine) {
        Table<Tally> table = new Table<>(Table.RULES, Tally::new, 40).start().play(2000);
        table.match(0).pause(ofSeconds(20));
        table.play(1000).peer(0).crash();

        machine.nap(table.peer(1), 25);
        table.play(26_000);

        assertThat(table.match(1).isPaused()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void settingTheTimeOfDayForwardInPlayRemovesNobodyAndCostsOthersNoTime(boolean isTurnBased) {
        Rules rules = isTurnBased ? TURNS.withLength(3) : Table.RULES.withLength(600);
        Table<Tally> table = new Table<>(rules, Tally::new, 40).start().play(2000);
        Duration leftBefore = table.match(0).thinkTimeLeft();
        long tickBefore = table.match(0).tick();

        table.peer(1).setTimeOfDayForward(ofHours(1));
        table.play(1000);

        if (isTurnBased) {
            assertThat(table.match(0).thinkTimeLeft()).isCloseTo(leftBefore.minusSeconds(1), ofMillis(300));
        } else {
            assertThat(table.match(0).tick() - tickBefore).isCloseTo(60, within(6L));
        }
        table.finishInAgreement();
        table.assertNobodyWasAbsent();
    }

    @ParameterizedTest
    @EnumSource
    void aNapInsideATurnUsesItsTime(Machine machine) {
        Table<Tally> table = new Table<>(TURNS, Tally::new, 40).start().play(5000);

        machine.nap(table.peer(1), 10);
        table.play(11_000);

        assertThat(table.match(1).thinkTimeLeft()).isCloseTo(ofSeconds(4), ofMillis(400));
        table.await("the turn", () -> table.match(0).tick() == 1);
        table.assertNobodyWasAbsent();
    }

    @ParameterizedTest
    @EnumSource
    void aPlayerMaySleepForAsLongAsItHasTimeToThink(Machine machine) {
        Table<Tally> table = new Table<>(Rules.turnBased("test/1", ofSeconds(200)), Tally::new, 40)
                .start()
                .play(1000);
        table.match(0).endTurn();

        machine.nap(table.peer(1), 180);
        table.play(181_000).match(1).submit(Tally.number(Tally.END));
        table.match(1).endTurn();

        table.finishInAgreement();
        table.assertNobodyWasAbsent();
    }

    @ParameterizedTest
    @EnumSource
    void aTurnThatBeganDuringANapEndsWhenItDoesForTheOthers(Machine machine) {
        Table<Tally> table = new Table<>(TURNS.withProtection(Protection.OPEN), Tally::new, 40)
                .start()
                .play(1000);
        table.match(1).endTurn();

        machine.nap(table.play(500).peer(1), 13);
        table.play(3000).match(0).endTurn();
        table.play(12_000);

        assertThat(table.match(1).tick()).isOne();
        assertThat(table.match(1).thinkTimeLeft()).isCloseTo(ofSeconds(8), ofMillis(400));
        table.await("the turn", () -> table.match(0).tick() == 2);
        table.assertNobodyWasAbsent();
    }

    @ParameterizedTest
    @EnumSource
    void aHostThatWakesBeforeItsNetworkUndoesNothingOfItsGuestsPlay(Machine machine) {
        Table<Tally> table = new Table<>(Rules.realTime("test/1", 20).withLength(1600), Tally::new, 40)
                .start()
                .play(2000);
        table.isolate(0);

        machine.nap(table.peer(0), 60);
        table.play(63_000).network.heal();
        table.finishInAgreement();

        assertThat(table.match(1).stats().restores()).isZero();
        assertThat(table.match(0).game().presentTicks[1]).isEqualTo(1600);
    }

    @ParameterizedTest
    @EnumSource
    void aSeatThatRunsFreeCatchesUpWithAShortNap(Machine machine) {
        Table<Walkers> table =
                new Table<>(Table.RULES, Walkers.at(0, Walkers.FAR), 40).start().play(2000);

        machine.nap(table.peer(1), 2);
        table.play(3500);

        assertThat(table.match(1).tick()).isCloseTo(table.match(0).tick(), within(3L));
        table.assertNobodyWasAbsent();
    }
}
