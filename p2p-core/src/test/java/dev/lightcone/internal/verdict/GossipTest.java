package dev.lightcone.internal.verdict;

import static dev.lightcone.internal.fixture.Verdicts.nothing;
import static dev.lightcone.internal.fixture.Verdicts.removing;
import static dev.lightcone.internal.fixture.Verdicts.seceding;
import static dev.lightcone.internal.fixture.Verdicts.unsigned;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.roster.Decision;
import dev.lightcone.internal.roster.Verdict;
import org.junit.jupiter.api.Test;

class GossipTest {
    private final Fixture fixture = new Fixture(3);
    private final GossipingPeer peer = new GossipingPeer(fixture, 0);
    private final GossipingPeer other = new GossipingPeer(fixture, 1);

    @Test
    void aPeerThatIsFarBehindLearnsEveryVerdictInOrderAndThenFallsQuiet() {
        for (int i = 0; i < 100; i++) {
            other.self.adopt(fixture.decide(nothing(other.self.history.roster()), 1, 2));
        }

        for (int round = 0; round < 5; round++) {
            GossipingPeer.talk(fixture, 100, peer, other);
            for (Decision next; (next = peer.gossip.firstDifference(peer.self.remote(1))) != null; ) {
                peer.self.adopt(next);
            }
        }

        assertThat(peer.self.history.tipTag()).isEqualTo(other.self.history.tipTag());
        assertThat(peer.gossip.poll()).isFalse();
    }

    @Test
    void eachSideOfAForkLearnsTheOthersFirstDifference() {
        for (int i = 0; i < 10; i++) {
            Decision common = fixture.decide(nothing(peer.self.history.roster()), 0, 1);
            peer.self.adopt(common);
            other.self.adopt(common);
        }
        Verdict ours = seceding(peer.self.history.roster(), Reason.LATE_REVEAL, 1, 2);
        Verdict theirs = removing(other.self.history.roster(), 0, Reason.LATE_REVEAL, 0);
        peer.self.adopt(VoteCodec.secede(peer.self.notary, 0, ours));
        other.self.adopt(fixture.decide(theirs, 1, 2));
        for (int i = 0; i < 5; i++) {
            other.self.adopt(fixture.decide(nothing(other.self.history.roster()), 1, 2));
        }

        GossipingPeer.talk(fixture, 100, peer, other);

        assertThat(peer.gossip.firstDifferences()).containsOnlyKeys(theirs);
        assertThat(other.gossip.firstDifferences()).containsOnlyKeys(ours);
    }

    @Test
    void aPeerThatHasGoneOverToARivalStillLearnsOfTheHistoryThatItLeft() {
        Decision first = fixture.decide(nothing(fixture.first), 1, 2);
        other.self.adopt(first);
        other.self.adopt(fixture.decide(nothing(other.self.history.roster()), 1, 2));
        GossipingPeer.talk(fixture, 100, peer, other);
        peer.self.adopt(first);
        assertThat(peer.gossip.firstDifferences()).hasSize(1);

        peer.self.adopt(VoteCodec.secede(peer.self.notary, 0, seceding(fixture.first, Reason.LATE_REVEAL, 1, 2)));
        GossipingPeer.talk(fixture, 1000, peer, other);

        assertThat(peer.gossip.firstDifferences()).containsOnlyKeys(first.verdict());
    }

    @Test
    void aVerdictWithoutItsProofIsCountedAndNeverShown() {
        other.self.adopt(unsigned(nothing(fixture.first), 1, 2));

        GossipingPeer.talk(fixture, 100, peer, other);

        assertThat(peer.gossip.firstDifferences()).isEmpty();
        assertThat(peer.rejected).isPositive();
    }
}
