package dev.lightcone.internal.verdict;

import static dev.lightcone.internal.fixture.Fixture.seats;
import static dev.lightcone.internal.fixture.Verdicts.admitting;
import static dev.lightcone.internal.fixture.Verdicts.removing;
import static dev.lightcone.internal.fixture.Verdicts.seceding;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.KickPolicy;
import dev.lightcone.internal.codecs.wire.MotionDecoder;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.wire.Message;
import org.junit.jupiter.api.Test;

class MotionsTest {
    private final Fixture fixture = new Fixture(Fixture.rules(3).withKicks(KickPolicy.VOTE));
    private final FixturePeer peer = fixture.peer(0);
    private final Motions motions = motionsOf(fixture, peer);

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

    @Test
    void aMotionToFreeASeatMayOvertakeItsRemovalButLapsesWithItsReturn() {
        Fixture hosted = new Fixture(Fixture.rules(3).withKicks(KickPolicy.HOST));
        FixturePeer guest = hosted.peer(1);
        Motions heard = motionsOf(hosted, guest);
        Verdict removal = removing(hosted.first, 2, Reason.LEFT, 0);
        hosted.peer(0).adopt(removal);
        motionsOf(hosted, hosted.peer(0)).move(2, false);

        guest.receive(heard::onMotion);
        heard.update();
        guest.adopt(removal);
        assertThat(heard.carried()).containsExactly(new Verdict.Release(2, false));

        guest.adopt(admitting(guest.history.roster(), 2, 5));
        heard.update();
        assertThat(heard.carried()).isEmpty();
    }

    private Message kickOfSeatOneByTwo() {
        motionsOf(fixture, fixture.peer(2)).move(1, true);
        return peer.received(MotionDecoder.TEMPLATE_ID).get(0);
    }

    private static Motions motionsOf(Fixture fixture, FixturePeer it) {
        return new Motions(
                fixture.rules, fixture.time, it.history, it.members, it.remotes, it.notary, it.events, () -> 0);
    }
}
