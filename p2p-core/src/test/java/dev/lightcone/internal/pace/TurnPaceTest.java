package dev.lightcone.internal.pace;

import static dev.lightcone.internal.fixture.Verdicts.admitting;
import static dev.lightcone.internal.fixture.Verdicts.removing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.codecs.wire.TurnTimeDecoder;
import dev.lightcone.internal.codecs.wire.TurnTimeEncoder;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.world.World;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TurnPaceTest {
    private final Fixture fixture = new Fixture(Rules.turnBased("turns/1", Duration.ofSeconds(5)));
    private final FixturePeer peer = fixture.peer(0);
    private final World<?> world = peer.world(0, 5);
    private final TurnPace pace = new TurnPace(fixture.rules, fixture.time, peer.members, peer.remotes);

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
    void anothersWordShortensATurnByNoMoreThanThisPeerHasWaitedForIt() {
        peer.play(1);
        fixture.peer(1).author.commit(0);
        peer.copyLogs(1);
        run(800);
        fixture.peer(1).author.reveal();
        peer.copyLogs(1);
        world.advance(0);

        peer.hear(1);
        TurnTimeEncoder lie = Message.start(new TurnTimeEncoder()).turn(1).millis(4900);
        peer.remote(1).status().onTurnTime(Message.of(lie).read(new TurnTimeDecoder()));
        run(110);

        assertThat(pace.thinkTimeLeft()).isCloseTo(Duration.ofMillis(5000 - 100 - 800), Duration.ofMillis(20));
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
