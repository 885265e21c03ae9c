package dev.lightcone.internal.verdict;

import static dev.lightcone.internal.fixture.Fixture.seats;
import static dev.lightcone.internal.fixture.Verdicts.nothing;
import static dev.lightcone.internal.fixture.Verdicts.unsigned;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.roster.Decision;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Verdict;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class SecessionTest {
    @Test
    void oneOfTwoSecedesAsSoonAsTheChargeIsFull() {
        Fixture fixture = new Fixture(2);
        Blocked peer = new Blocked(fixture, 0, seats(1));

        fixture.run(950, peer::poll);
        assertThat(peer.secession.poll()).isNull();

        fixture.run(100, peer::poll);
        Decision decision = peer.secession.poll();
        VoteCodec.verify(decision, fixture.first, fixture.peer(1).notary);
        assertThat(decision.verdict().removed()).isEqualTo(seats(1));
    }

    @Test
    void fewerThanHalfWaitTenTimeoutsWhichNothingChangesDoesNotRestart() {
        Fixture fixture = new Fixture(3);
        Blocked peer = new Blocked(fixture, 0, seats(1, 2));

        fixture.run(5000, peer::poll);
        peer.secession.onVerdict(nothing(fixture.first));
        fixture.run(4900, peer::poll);
        assertThat(peer.secession.poll()).isNull();

        fixture.run(200, peer::poll);
        assertThat(peer.secession.poll().verdict().removed()).isEqualTo(seats(1, 2));
    }

    @Test
    void aPeerThatMustSecedeFromAFullHistoryKnowsThatItCannot() {
        Fixture fixture = new Fixture(2);
        Blocked peer = new Blocked(fixture, 0, seats(1));
        while (peer.self.history.length() < History.LIMIT) {
            peer.self.history.adopt(unsigned(nothing(peer.self.history.roster())));
        }
        fixture.run(950, peer::poll);
        assertThat(peer.secession.isImpossible()).isFalse();

        fixture.run(100, peer::poll);
        assertThat(peer.secession.poll()).isNull();
        assertThat(peer.secession.isImpossible()).isTrue();
    }

    @Test
    void aPeerThatKeepsPaceDoesNotSecedeFromASeatThatOnlyItFindsLate() {
        Fixture fixture = new Fixture(3);
        Blocked peer = new Blocked(fixture, 0, seats(2));
        Runnable poll = () -> {
            peer.self.hear(1, 2);
            peer.poll();
        };

        fixture.run(25_000, () -> {
            peer.tick = peer.self.clock.tick();
            poll.run();
            assertThat(peer.secession.isDue()).isFalse();
        });
        fixture.run(10_100, poll);

        assertThat(peer.secession.isDue()).isTrue();
    }

    @Test
    void nobodyWaitsForSeatsThatHaveSaidGoodbye() {
        Fixture fixture = new Fixture(3);
        Blocked peer = new Blocked(fixture, 0, 0);
        List.of(1, 2).forEach(seat -> peer.self.members.onGoodbye(peer.self.remote(seat), false));

        fixture.run(10, peer::poll);

        assertThat(peer.secession.poll().verdict().removals())
                .extracting(Verdict.Removal::reason)
                .containsExactly(Reason.LEFT, Reason.LEFT);
    }

    @Test
    void ofAHalfTheLowerSeatGoesFirstAndTheOtherFollowsOnlyWhatItWouldDropItself() {
        Fixture fixture = new Fixture(4);
        Blocked low = new Blocked(fixture, 0, seats(2, 3));
        Blocked high = new Blocked(fixture, 1, seats(2, 3));
        Decision early = secede(low.self, 2, 3);
        Runnable poll = () -> {
            low.self.hearComplaint(1, it -> it.suspects(high.self.suspicion.suspects()));
            high.self.hearComplaint(0, it -> it.suspects(low.self.suspicion.suspects()));
            low.poll();
            high.poll();
        };

        fixture.run(900, poll);
        assertThat(high.secession.agreesWith(early)).isFalse();

        fixture.run(400, poll);
        assertThat(high.secession.poll()).isNull();
        assertThat(high.secession.agreesWith(low.secession.poll())).isTrue();
        assertThat(high.secession.agreesWith(secede(low.self, 1, 2, 3))).isFalse();
        assertThat(high.secession.agreesWith(secede(fixture.peer(2), 3))).isFalse();
    }

    private static Decision secede(FixturePeer signer, int... dropped) {
        List<Verdict.Removal> cuts = Arrays.stream(dropped)
                .mapToObj(seat -> signer.log(seat).cut(Reason.LATE_COMMITMENT, true))
                .toList();
        return VoteCodec.secede(signer.notary, signer.seat, Verdict.secession(signer.history.roster(), cuts));
    }

    /** A peer whose first tick waits for some seats. */
    private static final class Blocked {
        final FixturePeer self;
        final Secession secession;
        long tick;
        private final long blockers;

        Blocked(Fixture fixture, int seat, long blockers) {
            this.blockers = blockers;
            self = fixture.peer(seat);
            self.clock.start(0);
            secession = new Secession(
                    fixture.rules,
                    fixture.time,
                    self.history,
                    self.members,
                    self.notary,
                    self.suspicion,
                    self.floors,
                    self.removals,
                    () -> tick);
        }

        void poll() {
            self.tend(blockers);
            secession.update(blockers, 0);
        }
    }
}
