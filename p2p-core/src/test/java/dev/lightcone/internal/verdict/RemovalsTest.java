package dev.lightcone.internal.verdict;

import static dev.lightcone.internal.fixture.Fixture.seats;
import static dev.lightcone.internal.fixture.Verdicts.removing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.wire.FloorDecoder;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.roster.Verdict;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Seat 2 has said goodbye to seat 0, which holds three of its five ticks. */
class RemovalsTest {
    private final Fixture fixture = new Fixture(3);
    private final FixturePeer peer = fixture.peer(0);
    private final FixturePeer other = fixture.peer(1);

    @BeforeEach
    void leave() {
        fixture.peer(2).play(3);
        peer.copyLogs(2);
        fixture.peer(2).play(2);
        other.copyLogs(2);
        peer.members.onGoodbye(peer.remote(2), false);
        peer.hear(1);
        peer.tend(0);
    }

    @Test
    void aFloorIsSetOnlyOnceAQuorumWouldApproveAndIsAnnouncedToTheOtherVoters() {
        peer.removals.update();
        assertThat(peer.floors.seats()).isZero();

        gainAQuorum();
        assertThat(other.received(FloorDecoder.TEMPLATE_ID))
                .extracting(it -> it.read(new FloorDecoder()).position())
                .containsExactly(peer.log(2).end());
        assertThat(fixture.peer(2).received(FloorDecoder.TEMPLATE_ID)).isEmpty();
    }

    @Test
    void aSeatIsSteppedNoFurtherThanItsFloorThoughItsLogGrows() {
        gainAQuorum();
        peer.copyLogs(2);

        assertThat(peer.floors.tick(2)).isEqualTo(3);
        assertThat(List.of(peer.logs.isKnown(2, 2), peer.logs.isKnown(2, 3))).containsExactly(true, false);
    }

    @Test
    void aLeaderFirstFetchesUpToTheHighestFloor() {
        gainAQuorum();
        assertThat(peer.removals.wish()).isNull();

        hearTheOthersFloor();
        assertThat(peer.removals.wish()).isNull();
        assertThat(peer.log(2).holders()).isEqualTo(seats(1));

        peer.copyLogs(2);
        assertThat(peer.removals.wish()).extracting(Verdict.Removal::tick).containsExactly(5L);
    }

    @Test
    void anothersFloorIsFetchedOnlyOnceThisPeerHasOneToo() {
        hearTheOthersFloor();
        assertThat(peer.log(2).isFetching()).isFalse();

        peer.floors.set(seats(2));
        assertThat(peer.log(2).isFetching()).isTrue();
    }

    @Test
    void aFloorThatCannotBeFetchedDelaysTheProposalOnlyForAWhile() {
        gainAQuorum();
        hearTheOthersFloor();
        fixture.pass(1000);
        assertThat(peer.removals.wish()).isNull();

        fixture.pass(500);
        assertThat(peer.removals.wish()).extracting(Verdict.Removal::tick).containsExactly(3L);
    }

    @Test
    void neitherOneVotersFloorNorItsProposalStallsASeatThatThisPeerTrusts() {
        fixture.peer(2).floors.set(seats(1));
        peer.floors.onFloor(2, peer.received(FloorDecoder.TEMPLATE_ID).get(0));
        peer.removals.update();

        assertThat(peer.removals.examine(removing(fixture.first, 1, Reason.LATE_REVEAL, 0), 0))
                .isEmpty();
        assertThat(peer.floors.seats()).isZero();
    }

    private void gainAQuorum() {
        peer.hearComplaint(1, it -> it.suspects(seats(2)));
        peer.removals.update();
    }

    private void hearTheOthersFloor() {
        other.floors.set(seats(2));
        peer.floors.onFloor(1, peer.received(FloorDecoder.TEMPLATE_ID).get(0));
    }
}
