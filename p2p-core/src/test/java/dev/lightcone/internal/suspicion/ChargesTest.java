package dev.lightcone.internal.suspicion;

import static dev.lightcone.internal.fixture.Fixture.seats;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ChargesTest {
    private final Fixture fixture = new Fixture(3);
    private final FixturePeer peer = fixture.peer(0);
    private final Charges charges = peer.charges;

    @BeforeEach
    void startTheClock() {
        peer.clock.start(0);
    }

    @Test
    void aChargeFillsInOneTimeoutWithTheGraceCountedOnceItIsOverrun() {
        waitFor(seats(1), 100);
        assertThat(charges.lacking()).isZero();

        waitFor(seats(1), 850);
        assertThat(List.of(charges.lacking(), charges.half(), charges.full())).containsExactly(seats(1), seats(1), 0L);

        waitFor(seats(1), 100);
        assertThat(charges.full()).isEqualTo(seats(1));
    }

    @Test
    void latenessInSmallDosesAddsUp() {
        for (int dose = 0; dose < 3; dose++) {
            assertThat(charges.full()).isZero();
            waitFor(seats(1), 400);
            waitFor(0, 400);
        }

        assertThat(charges.full()).isEqualTo(seats(1));
    }

    @Test
    void aFullChargeStaysFullForAWhileButNotForLong() {
        waitFor(seats(1), 5000);
        waitFor(0, 2000);
        assertThat(charges.full()).isEqualTo(seats(1));

        waitFor(0, 1000);
        assertThat(charges.full()).isZero();
    }

    @Test
    void aSeatThatCannotRevealForAnothersMissingCommitmentIsNotCharged() {
        fixture.peer(1).author.commit(0);
        peer.copyLogs(1);
        waitFor(seats(1, 2), 1500);

        assertThat(charges.half()).isEqualTo(seats(2));
        assertThat(charges.lateness(2)).isEqualTo(Reason.LATE_COMMITMENT);
    }

    @Test
    void aCommitmentThatNobodyElseOwesYetExcusesNoWithheldReveal() {
        IntStream.of(0, 1, 1, 2).forEach(seat -> fixture.peer(seat).author.commit(0));
        peer.copyLogs(1, 2);

        fixture.run(1500, () -> {
            peer.hear(2);
            peer.hearComplaint(1, it -> it.lacking(seats(0, 2)));
            peer.tend(seats(1));
        });

        assertThat(charges.full() & seats(1)).isNotZero();
    }

    @Test
    void twoSeatsThatAreBothBoundCannotExcuseEachOther() {
        fixture.peer(1).author.commit(0);
        fixture.peer(2).author.commit(0);
        peer.copyLogs(1, 2);
        waitFor(seats(1, 2), 1500);

        assertThat(charges.full()).isEqualTo(seats(1, 2));
        assertThat(charges.lateness(2)).isEqualTo(Reason.LATE_REVEAL);
    }

    @Test
    void anothersComplaintChargesASeatOnlyWhileThisPeerFindsItLateToo() {
        fixture.peer(1).play(100);
        peer.copyLogs(1);
        Runnable poll = () -> {
            peer.hearComplaint(2, it -> it.lacking(seats(1)));
            peer.tend(0);
        };

        fixture.run(2000, poll);
        assertThat(charges.watched()).isEqualTo(seats(1));
        assertThat(charges.half()).isZero();

        fixture.run(1100, poll);
        assertThat(charges.full()).isEqualTo(seats(1));
    }

    @Test
    void aPeerThatHearsNobodyChargesNobody() {
        fixture.run(2000, () -> peer.tend(seats(1, 2)));

        assertThat(charges.lacking()).isEqualTo(seats(1, 2));
        assertThat(charges.half()).isZero();
    }

    @Test
    void aVoteExcusesAStallButNotForEver() {
        run(3900, seats(1), 0, true);
        assertThat(charges.half()).isZero();

        run(2000, seats(1), 0, true);
        assertThat(charges.full()).isEqualTo(seats(1));
    }

    @Test
    void withholdingAFenceIsLatenessThatNoVoteExcuses() {
        run(1050, 0, seats(2), true);

        assertThat(charges.full()).isEqualTo(seats(2));
        assertThat(charges.lateness(2)).isEqualTo(Reason.LATE_FENCE);
    }

    private void waitFor(long blockers, int millis) {
        run(millis, blockers, 0, false);
    }

    private void run(int millis, long blockers, long withholders, boolean isHeld) {
        fixture.run(millis, () -> {
            peer.hear(1, 2);
            peer.tend(blockers, withholders, isHeld);
        });
    }
}
