package dev.lightcone.internal.verdict;

import static dev.lightcone.internal.fixture.Fixture.seats;
import static dev.lightcone.internal.fixture.Verdicts.seceding;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.KickPolicy;
import dev.lightcone.internal.codecs.wire.MotionDecoder;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.wire.Message;
import org.junit.jupiter.api.Test;

class MotionsTest {
    private final Fixture fixture = new Fixture(Fixture.rules(3).withKicks(KickPolicy.VOTE));
    private final FixturePeer peer = fixture.peer(0);
    private final Motions motions = motionsOf(peer);

    @Test
    void aKickCarriesWithMostSeatsAndLapsesWithThisPeersStint() {
        motions.onMotion(peer.remote(2), kickOfSeatOneByTwo());
        assertThat(motions.kicked()).isZero();
        motions.move(1, true);
        motions.onChange();
        assertThat(motions.kicked()).isEqualTo(seats(1));

        peer.members.setActing(false);
        motions.onChange();
        assertThat(motions.kicked()).isZero();
    }

    @Test
    void aLiarThatIsTheQuorumOfAHistoryOfItsOwnKicksNobody() {
        Message kick = kickOfSeatOneByTwo();
        peer.adopt(seceding(fixture.first, Reason.LATE_REVEAL, 0, 1));

        motions.onMotion(peer.remote(2), kick);

        assertThat(motions.kicked()).isZero();
    }

    private Message kickOfSeatOneByTwo() {
        motionsOf(fixture.peer(2)).move(1, true);
        return peer.received(MotionDecoder.TEMPLATE_ID).get(0);
    }

    private Motions motionsOf(FixturePeer it) {
        return new Motions(
                fixture.rules, fixture.time, it.history, it.members, it.remotes, it.notary, it.events, () -> 0);
    }
}
