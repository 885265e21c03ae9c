package dev.lightcone.internal.recovery;

import static dev.lightcone.internal.fixture.Fixture.seats;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.wire.Hash;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class DisputeTest {
    private static final long ALL = seats(0, 1, 2, 3, 4);
    private static final Hash THEIRS = Hash.of(new byte[] {1});

    private final Dispute dispute = new Dispute(50, 0, 1, ALL, null, null);

    @Test
    void aStatePrevailsOnceMostSeatsHoldIt() {
        differ(THEIRS, 1, 2);
        assertThat(dispute.majority(seats(0, 3), ALL, 0)).isEqualTo(Dispute.Majority.UNDECIDED);
        assertThat(dispute.majority(seats(0, 3, 4), ALL, 0)).isEqualTo(Dispute.Majority.OURS);

        differ(THEIRS, 4);
        assertThat(dispute.majority(seats(0, 3), ALL, 0)).isEqualTo(Dispute.Majority.THEIRS);
    }

    @Test
    void seatsThatDifferFromEachOtherTooAreNoMajorityAndEachCountsOnce() {
        differ(THEIRS, 1, 2);
        differ(Hash.ZERO, 3, 1, 2);

        assertThat(dispute.majority(seats(0, 4), ALL, 0)).isEqualTo(Dispute.Majority.NOBODY);
    }

    @Test
    void aSeatThatStopsOverTheDisputeDoesNotHandTheOthersAMajority() {
        differ(THEIRS, 1, 2);
        differ(Hash.ZERO, 3);

        assertThat(dispute.majority(seats(0, 4), seats(0, 4), 0)).isEqualTo(Dispute.Majority.NOBODY);
    }

    @Test
    void neitherAnExcludedSeatNorALatecomerHasASay() {
        differ(THEIRS, 1, 2, 3, 5);

        assertThat(dispute.majority(seats(0, 4), ALL | seats(5), seats(2, 3))).isEqualTo(Dispute.Majority.OURS);
    }

    private void differ(Hash hash, int... holders) {
        Arrays.stream(holders).forEach(seat -> dispute.onDiffering(seat, hash));
    }
}
