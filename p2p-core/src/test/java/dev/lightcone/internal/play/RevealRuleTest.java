package dev.lightcone.internal.play;

import static dev.lightcone.internal.fixture.Fixture.seats;
import static dev.lightcone.internal.fixture.Verdicts.removing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Seat 1 stands beside seat 0, and seat 2 far away. */
class RevealRuleTest {
    @Test
    void aRevealWaitsForTheSeatsInReachUntilTheyAreBoundForThatTick() {
        Fixture fixture = new Fixture(3);
        assertThat(awaited(fixture, 0)).isEqualTo(seats(1));

        fixture.peer(1).author.commit(0);
        fixture.peer(0).copyLogs(1);
        assertThat(List.of(awaited(fixture, 0), awaited(fixture, 1))).containsExactly(0L, seats(1));
    }

    @Test
    void aFarSeatIsAwaitedForATickByWhichItCouldHaveCome() {
        assertThat(awaited(new Fixture(3), 90)).isEqualTo(seats(1, 2));
    }

    @Test
    void anAbsentSeatIsAwaitedOnlyFromItsFenceOn() {
        Fixture fixture = new Fixture(3);
        fixture.peer(0).adopt(removing(fixture.first, 1, Reason.LEFT, 0));
        fixture.peer(0).logs.hold(1, 5);

        assertThat(List.of(awaited(fixture, 4), awaited(fixture, 5))).containsExactly(0L, seats(1));
    }

    @Test
    void aTurnWaitsForEveryoneAndAnOpenMatchForNobody() {
        assertThat(awaited(
                        new Fixture(Rules.turnBased("turns/1", Duration.ofSeconds(1))
                                .withSeats(3)),
                        0))
                .isEqualTo(seats(1, 2));
        assertThat(awaited(new Fixture(Fixture.rules(3).withProtection(Protection.OPEN)), 0))
                .isZero();
    }

    private static long awaited(Fixture fixture, long tick) {
        FixturePeer peer = fixture.peer(0);
        return new RevealRule(fixture.rules, peer.members).awaited(tick, peer.logs, peer.world(0, 5, 150));
    }
}
