package dev.lightcone.internal.pace;

import static dev.lightcone.internal.fixture.Verdicts.admitting;
import static dev.lightcone.internal.fixture.Verdicts.removing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.world.World;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TurnPaceTest {
    private final Fixture fixture = new Fixture(Rules.turnBased("turns/1", Duration.ofSeconds(5)));
    private final FixturePeer peer = fixture.peer(0);
    private final World<?> world = peer.world(0, 5);
    private final TurnPace pace = new TurnPace(fixture.rules, fixture.time, peer.members);

    @BeforeEach
    void beginTheFirstTurn() {
        pace.update(world, peer.logs);
    }

    @Test
    void aTurnIsBoundWhenItsPlayerEndsItAndSteppedWhenAllHaveActed() {
        assertThat(pace.bindLimit()).isZero();
        pace.endTurn();
        assertThat(pace.bindLimit()).isOne();

        peer.play(1);
        run(10);
        assertThat(pace.stepLimit()).isEqualTo(-1);

        fixture.peer(1).play(1);
        peer.copyLogs(1);
        run(10);
        world.advance(pace.stepLimit());
        run(10);
        assertThat(pace.isOpen(1)).isTrue();
        assertThat(pace.thinkTimeLeft()).isEqualTo(Duration.ofSeconds(5));
    }

    @Test
    void aTurnEndsByItselfAndOnlyThenIsAThinkingSeatOverdue() {
        run(4990);
        assertThat(pace.isOpen(0)).isTrue();
        assertThat(pace.overdueNs(peer.log(1))).isNegative();

        run(110);
        assertThat(pace.isOpen(0)).isFalse();
        assertThat(pace.overdueNs(peer.log(1))).isNegative();

        run(250); // The other's turn may have begun so much later.
        assertThat(pace.overdueNs(peer.log(1))).isEqualTo(100 * Time.MS);
    }

    @Test
    void aRevealIsOverdueOnlyFromWhenAllAreBound() {
        fixture.peer(1).author.commit(0);
        peer.copyLogs(1);
        run(1000);
        assertThat(pace.overdueNs(peer.log(1))).isNegative();

        peer.author.commit(0);
        run(200);
        assertThat(pace.overdueNs(peer.log(1))).isCloseTo(200 * Time.MS, within(Time.MS));
    }

    @Test
    void thisPeersSleepUsesUpItsOwnTurnButMakesNobodyOverdue() {
        fixture.freeze(6000);
        pace.update(world, peer.logs);

        assertThat(pace.isOpen(0)).isFalse();
        assertThat(pace.overdueNs(peer.log(1))).isNegative();
    }

    @Test
    void aSeatThatHasJustComeGetsAWholeTurn() {
        peer.adopt(removing(fixture.first, 1, Reason.LEFT, 0));
        run(3000);
        peer.adopt(admitting(peer.history.roster(), 1, 1));
        run(10);

        assertThat(pace.thinkTimeLeft()).isEqualTo(Duration.ofSeconds(5));
    }

    private void run(int millis) {
        fixture.run(millis, () -> pace.update(world, peer.logs));
    }
}
