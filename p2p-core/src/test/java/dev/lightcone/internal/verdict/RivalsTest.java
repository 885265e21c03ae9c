package dev.lightcone.internal.verdict;

import static dev.lightcone.internal.fixture.Verdicts.claiming;
import static dev.lightcone.internal.fixture.Verdicts.nothing;
import static dev.lightcone.internal.fixture.Verdicts.removing;
import static dev.lightcone.internal.fixture.Verdicts.seceding;
import static dev.lightcone.internal.fixture.Verdicts.unsigned;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.codecs.wire.StatusDecoder;
import dev.lightcone.internal.codecs.wire.StatusEncoder;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.roster.Decision;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.wire.Message;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RivalsTest {
    private final Fixture fixture = new Fixture(3);
    private final GossipingPeer zero = new GossipingPeer(fixture, 0);
    private final GossipingPeer one = new GossipingPeer(fixture, 1);
    private final GossipingPeer two = new GossipingPeer(fixture, 2);
    private final Decision zeroAlone =
            VoteCodec.secede(zero.self.notary, 0, seceding(fixture.first, Reason.LATE_REVEAL, 1, 2));

    @Test
    void aLoserSaysSoAtOnceButYieldsOnlyAfterAWinnerHasAnswered() {
        Decision voted = fixture.decide(removing(fixture.first, 0, Reason.LATE_REVEAL, 0), 1, 2);
        zero.self.adopt(zeroAlone);
        one.self.adopt(voted);
        two.self.adopt(voted);

        for (int i = 0; i < 5; i++) {
            GossipingPeer.talk(fixture, 100, zero, one, two);
            assertThat(zero.rivals.yieldsToFork(voted, false)).isFalse();
            assertThat(zero.rivals.isLosing()).isTrue();
        }
        assertThat(one.rivals.yieldsToFork(zeroAlone, false)).isFalse();
        assertThat(one.rivals.isLosing()).isFalse();

        GossipingPeer.talk(fixture, 50, zero, one, two);
        assertThat(zero.rivals.yieldsToFork(voted, false)).isTrue();
    }

    @Test
    void ofTwoEqualSidesOnlyTheHigherSeatYields() {
        Decision oneAlone = VoteCodec.secede(one.self.notary, 1, seceding(fixture.first, Reason.LATE_REVEAL, 0, 2));
        zero.self.adopt(zeroAlone);
        one.self.adopt(oneAlone);

        boolean hasYielded = false;
        for (int i = 0; i < 6; i++) {
            GossipingPeer.talk(fixture, 100, zero, one);
            assertThat(zero.rivals.yieldsToFork(oneAlone, false)).isFalse();
            hasYielded = one.rivals.yieldsToFork(zeroAlone, false);
        }

        assertThat(hasYielded).isTrue();
    }

    @Test
    void aProvenCheatCannotMakeTwoSidesThatBothConcedeSwapTheirHistories() {
        Decision pair = VoteCodec.secede(one.self.notary, 1, seceding(fixture.first, Reason.LATE_REVEAL, 0));
        zero.self.adopt(zeroAlone);
        one.self.adopt(pair);
        two.self.adopt(pair);
        zero.self.convictions.convict(2, 0, Reason.TWO_VOTES);
        one.self.convictions.convict(2, 0, Reason.TWO_VOTES);

        boolean hasYielded = false;
        for (int i = 0; i < 8; i++) {
            GossipingPeer.talk(fixture, 100, zero, one, two);
            assertThat(two.rivals.yieldsToFork(zeroAlone, false)).isFalse();
            assertThat(zero.rivals.yieldsToFork(pair, false)).isFalse();
            hasYielded = one.rivals.yieldsToFork(zeroAlone, false);
        }
        assertThat(hasYielded).isTrue();
    }

    @Test
    void twoThatHavePartedFromEachOtherCannotTakeTheMatchFromTwoThatPlayTogether() {
        Fixture four = new Fixture(4);
        GossipingPeer[] peers = IntStream.range(0, 4)
                .mapToObj(seat -> new GossipingPeer(four, seat))
                .toArray(GossipingPeer[]::new);
        Decision low = secede(peers[0], 2, 3);
        Decision high = secede(peers[2], 0, 1);
        peers[1].self.adopt(low);
        peers[3].self.adopt(high);
        secede(peers[0], 1);
        secede(peers[1], 0);

        boolean hasYielded = false;
        for (int i = 0; i < 8; i++) {
            GossipingPeer.talk(four, 100, peers);
            assertThat(peers[2].rivals.yieldsToFork(low, false)).isFalse();
            hasYielded = peers[0].rivals.yieldsToFork(high, false);
        }
        assertThat(hasYielded).isTrue();
        Sides.Count count = peers[0].sides.count(high.verdict());
        assertThat(List.of(count.own(), count.rival())).containsExactly(1, 2);
    }

    @Test
    void oneSeatsSecessionCannotTakeTheMatchFromTwoThatPlayTogether() {
        zero.self.adopt(zeroAlone);
        GossipingPeer.talk(fixture, 100, zero, one, two);

        Sides.Count count = one.sides.count(zeroAlone.verdict());
        assertThat(List.of(count.own(), count.rival())).containsExactly(2, 1);
        assertThat(one.rivals.yieldsToSecession(zeroAlone)).isFalse();
    }

    @Test
    void aRivalCountsOnlyWhileItIsHeardButASilentFellowUntilThisPeerWouldSecede() {
        zero.self.adopt(zeroAlone);
        GossipingPeer.talk(fixture, 100, zero, one, two);

        fixture.pass(1000);
        Sides.Count count = one.sides.count(zeroAlone.verdict());
        assertThat(List.of(count.own(), count.rival())).containsExactly(2, 0);

        fixture.pass(9100);
        assertThat(one.sides.count(zeroAlone.verdict()).own()).isOne();
    }

    @Test
    void aSecessionThatCutsBelowWhatItsSignerAcknowledgedConvictsTheSigner() {
        one.self.play(5);
        SeatLog log = one.self.log(1);
        StatusEncoder status =
                zero.self.statusFor(1).ackStint(log.stint().tag()).ackPosition(log.end());
        one.self.hear(0, status);
        one.acknowledgements.onStatus(one.self.remote(0), Message.of(status).read(new StatusDecoder()));
        Verdict honest = Verdict.secession(fixture.first, List.of(log.cut(Reason.LATE_REVEAL, true)));
        assertThat(one.acknowledgements.areDeniedBy(VoteCodec.secede(zero.self.notary, 0, honest)))
                .isFalse();

        zero.self.adopt(zeroAlone);
        GossipingPeer.talk(fixture, 100, zero, one);

        assertThat(one.rivals.yieldsToSecession(zeroAlone)).isFalse();
        assertThat(one.self.convictions.reason(0)).isEqualTo(Reason.FALSE_SECESSION);
    }

    @Test
    void aSeatsNextOwnerIsNotHeldToWhatTheLastAcknowledged() {
        Fixture four = new Fixture(Fixture.rules(4), 3);
        GossipingPeer peer = new GossipingPeer(four, 1);
        History history = peer.self.history;
        SeatLog log = peer.self.log(1);
        StatusEncoder status =
                four.peer(0).statusFor(1).ackStint(log.stint().tag()).ackPosition(1 << 30);
        peer.self.hear(0, status);
        peer.acknowledgements.onStatus(peer.self.remote(0), Message.of(status).read(new StatusDecoder()));
        Supplier<Decision> fromSeatZero =
                () -> unsigned(Verdict.secession(history.roster(), List.of(log.cut(Reason.LATE_REVEAL, true))), 0);
        assertThat(peer.acknowledgements.areDeniedBy(fromSeatZero.get())).isTrue();

        peer.self.adopt(removing(four.first, 0, Reason.LEFT, 0));
        peer.self.adopt(Verdict.releasing(history.roster(), List.of(new Verdict.Release(0, false))));
        peer.self.adopt(claiming(history.roster(), 0, four.key(3)));

        assertThat(peer.acknowledgements.areDeniedBy(fromSeatZero.get())).isFalse();
    }

    @Test
    void aPlayerThatWasKickedWinsNoTieByAVotedVerdict() {
        Fixture duel = new Fixture(2);
        GossipingPeer host = new GossipingPeer(duel, 0);
        GossipingPeer kicked = new GossipingPeer(duel, 1);
        Decision voted = duel.decide(nothing(duel.first), 0, 1);
        kicked.self.adopt(voted);
        secede(host, 1);
        host.self.adopt(Verdict.releasing(host.self.history.roster(), List.of(new Verdict.Release(1, true))));
        Remote outcast = host.self.remotes.all()[0];

        duel.run(200, () -> {
            outcast.onStatus(Message.of(kicked.self.statusFor(0)).read(new StatusDecoder()));
            host.gossip.onDecided(outcast, VoteCodec.decided(kicked.self.history.tipTag(), List.of(voted)));
        });

        Sides.Count count = host.sides.count(voted.verdict());
        assertThat(count.holders()).containsExactly(outcast);
        assertThat(List.of(count.own(), count.rival())).containsExactly(1, 0);
    }

    private static Decision secede(GossipingPeer peer, int... dropped) {
        Verdict verdict = seceding(peer.self.history.roster(), Reason.LATE_REVEAL, dropped);
        Decision secession = VoteCodec.secede(peer.self.notary, peer.self.seat, verdict);
        peer.self.adopt(secession);
        return secession;
    }
}
