package dev.lightcone.protocol;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Match;
import dev.lightcone.Rules;
import dev.lightcone.SeatStatus;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class TurnBasedTest {
    private static final int SECRET = 0x5EC12E7;

    private final Table<Tally> table = new Table<>(
                    Rules.turnBased("test/1", ofSeconds(30)).withSeats(3), Tally::new, 60)
            .start()
            .play(1000);

    @Test
    void aTurnWaitsForTheLastHumanFarBeyondTheRevealTimeout() {
        move(0, 10);
        move(1, 11);

        table.play(25_000);
        assertThat(table.match(0).tick()).isZero();
        assertThat(table.match(0).isThinking()).isFalse();
        assertThat(table.match(2).isThinking()).isTrue();
        assertThat(table.match(0).thinkTimeLeft()).isZero();
        assertThat(table.match(2).thinkTimeLeft()).isBetween(ofSeconds(3), ofSeconds(6));
        assertThat(table.match(0).status(2).waitingFor()).isEqualTo(SeatStatus.Wait.COMMITMENT);
        move(2, 12);

        assertThat(table.await("the turn", () -> table.match(0).tick() == 1)).isLessThan(ofMillis(200));
        assertThat(table.match(0).game().commands).containsExactly(List.of(10), List.of(11), List.of(12));
        assertThat(table.play(100).match(0).isThinking()).isTrue();
        table.assertNobodyWasAbsent();
    }

    @Test
    void aMoveStaysOffTheWireUntilEveryoneHasMoved() {
        AtomicBoolean wasSeen = new AtomicBoolean();
        table.network.fabric().setWiretap((from, to, packet, length) -> {
            for (int i = 0; i + Integer.BYTES <= length; i++) {
                wasSeen.compareAndSet(false, packet.getInt(i, ByteOrder.BIG_ENDIAN) == SECRET);
            }
        });

        move(0, SECRET);
        move(1, 1);
        table.play(10_000);
        assertThat(wasSeen).isFalse();

        move(2, 2);
        table.play(1000);
        assertThat(wasSeen).isTrue();
    }

    @Test
    void aTurnEndsByItselfWithWhatWasGivenWhenTheTimeToThinkIsUp() {
        move(0, 10);
        table.match(1).submit(Tally.number(11));

        assertThat(table.await("the turn", () -> table.match(0).tick() == 1)).isBetween(ofSeconds(28), ofSeconds(31));

        assertThat(table.match(0).game().commands).containsExactly(List.of(10), List.of(11), List.of());
        table.assertNobodyWasAbsent();
    }

    @Test
    void quickPlayersAreNotHeldToAClock() {
        table.peers.forEach(peer -> peer.setBot(Match::endTurn));

        assertThat(table.play(5000).match(0).tick()).isGreaterThan(30);
    }

    @Test
    void aPlayerWhoRestartsMovesAgainInALaterTurn() {
        table.peer(0).setBot(Match::endTurn);
        table.peer(1).setBot(Match::endTurn);
        table.peer(2).restart(table.peer(0));

        table.await("a turn to think", () -> table.match(2).isThinking());
        move(2, Tally.END);

        table.finishInAgreement();
        assertThat(table.outcome(0).result()).isEqualTo(Tally.number(2));
    }

    @Test
    void thereIsNoClockToPause() {
        assertThat(table.match(0).pause(ofSeconds(1))).isFalse();
    }

    private void move(int seat, int command) {
        assertThat(table.match(seat).isThinking()).isTrue();
        table.match(seat).submit(Tally.number(command));
        table.match(seat).endTurn();
    }
}
