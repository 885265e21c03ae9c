package dev.lightcone.internal.recovery;

import static dev.lightcone.internal.fixture.Fixture.seats;
import static dev.lightcone.internal.fixture.Verdicts.admitting;
import static dev.lightcone.internal.fixture.Verdicts.removing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.wire.Hash;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class DisputeTest {
    private static final long ALL = seats(0, 1, 2, 3, 4);
    private static final Hash THEIRS = Hash.of(new byte[] {1});

    private final Dispute dispute = new Dispute(50, 0, 1, ALL, null, null);
    private Roster roster = new Fixture(6).first;

    @Test
    void aStatePrevailsOnceMostSeatsHoldIt() {
        differ(THEIRS, 1, 2);
        assertThat(dispute.majority(seats(0, 3), roster)).isEqualTo(Dispute.Majority.UNDECIDED);
        assertThat(dispute.majority(seats(0, 3, 4), roster)).isEqualTo(Dispute.Majority.OURS);

        differ(THEIRS, 4);
        assertThat(dispute.majority(seats(0, 3), roster)).isEqualTo(Dispute.Majority.THEIRS);
    }

    @Test
    void seatsThatDifferFromEachOtherTooAreNoMajorityAndEachCountsOnce() {
        differ(THEIRS, 1, 2);
        differ(Hash.ZERO, 3, 1, 2);

        assertThat(dispute.majority(seats(0, 4), roster)).isEqualTo(Dispute.Majority.NOBODY);
    }

    @Test
    void aSeatThatStopsOverTheDisputeDoesNotHandTheOthersAMajority() {
        differ(THEIRS, 1, 2);
        differ(Hash.ZERO, 3);

        remove(Reason.LEFT, 60, 1, 2, 3);
        assertThat(dispute.majority(seats(0, 4), roster)).isEqualTo(Dispute.Majority.NOBODY);
    }

    @Test
    void aSeatThatWasAbsentWhenItBeganHasNoSay() {
        differ(THEIRS, 1, 2, 5);
        differ(Hash.ZERO, 3);
        assertThat(dispute.majority(seats(0), roster)).isEqualTo(Dispute.Majority.UNDECIDED);
    }

    @Test
    void aSeatThatWasAbsentWhenItBeganMakesNoTie() {
        differ(THEIRS, 1, 2, 5);
        assertThat(dispute.majority(seats(0, 3, 4), roster)).isEqualTo(Dispute.Majority.OURS);
    }

    @Test
    void betweenEvenSidesAStateOnASponsorsWordDoesNotCount() {
        differ(THEIRS, 1, 2);
        differ(Hash.ZERO, 3);
        remove(Reason.LATE_REVEAL, 40, 2, 3);
        roster = roster.after(admitting(roster, 2, 55));
        assertThat(dispute.majority(seats(0, 4), roster)).isEqualTo(Dispute.Majority.OURS);
    }

    @Test
    void betweenEvenSidesASeatThatWasRemovedAsLateDoesNotCount() {
        differ(THEIRS, 1, 2);
        differ(Hash.ZERO, 3);
        remove(Reason.LATE_REVEAL, 60, 0, 4);
        assertThat(dispute.majority(seats(0, 4), roster)).isEqualTo(Dispute.Majority.THEIRS);
    }

    @Test
    void theOnlySeatThatPlayedTheTickPrevailsThoughItWasRemovedSince() {
        differ(THEIRS, 1, 2);
        differ(Hash.ZERO, 3, 4);
        remove(Reason.LATE_REVEAL, 40, 1, 2, 3, 4);
        roster = roster.after(admitting(roster, 1, 55));
        remove(Reason.LATE_REVEAL, 60, 0);
        assertThat(dispute.majority(seats(0), roster)).isEqualTo(Dispute.Majority.OURS);
    }

    private void remove(Reason reason, long tick, int... removed) {
        Arrays.stream(removed).forEach(seat -> roster = roster.after(removing(roster, seat, reason, tick)));
    }

    private void differ(Hash hash, int... holders) {
        Arrays.stream(holders).forEach(seat -> dispute.onDiffering(seat, hash));
    }
}
