package dev.lightcone.internal.remote;

import static dev.lightcone.internal.fixture.Fixture.seats;
import static dev.lightcone.internal.fixture.Verdicts.nothing;
import static dev.lightcone.internal.fixture.Verdicts.removal;
import static dev.lightcone.internal.fixture.Verdicts.removing;
import static dev.lightcone.internal.fixture.Verdicts.seceding;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.roster.Verdict;
import org.junit.jupiter.api.Test;

class MembersTest {
    private final Fixture fixture = new Fixture(4);
    private final FixturePeer peer = fixture.peer(0);
    private final Members members = peer.members;

    @Test
    void aVoiceIsASeatLatelyHeardOnThisHistoryOrAStartOfIt() {
        peer.hear(3);
        fixture.pass(800);
        peer.adopt(nothing(fixture.first));
        fixture.peer(2).adopt(seceding(fixture.first, Reason.LATE_REVEAL, 0));
        peer.hear(1, 2);

        assertThat(members.voices()).isEqualTo(seats(0, 1));
    }

    @Test
    void aPeerIsLonelyBelowHalfOfThoseWhoHaveNotRetired() {
        members.onGoodbye(peer.remote(3), false);
        assertThat(members.isLonely()).isTrue();

        members.onGoodbye(peer.remote(2), false);
        assertThat(members.isLonely()).isFalse();
    }

    @Test
    void aSeatRetiresOnlyByItsWordOnThisTipAndAForkVoidsThat() {
        Verdict verdict = nothing(fixture.first);
        peer.adopt(verdict);
        fixture.peer(1).members.setActing(false);
        peer.hear(1);
        assertThat(members.retired()).isZero();

        fixture.peer(1).adopt(verdict);
        peer.hear(1);
        peer.adopt(nothing(peer.history.roster()));
        assertThat(members.retired()).isEqualTo(seats(1));

        peer.adopt(removing(fixture.first, 3, Reason.LEFT, 0));
        assertThat(members.retired()).isZero();
    }

    @Test
    void aRemovedSeatSeesRevealsOnlyOnceItKnowsOfItsRemovalAndAnEvictedOneNever() {
        Verdict verdict = removing(fixture.first, removal(1, Reason.LATE_REVEAL, 0), removal(2, Reason.TWO_STORIES, 0));
        peer.adopt(verdict);
        peer.hear(1);
        assertThat(members.mayInform(peer.remote(1))).isFalse();

        fixture.peer(1).adopt(verdict);
        fixture.peer(2).adopt(verdict);
        peer.hear(1, 2);
        assertThat(members.mayInform(peer.remote(1))).isTrue();
        assertThat(members.mayInform(peer.remote(2))).isFalse();
    }

    @Test
    void aLeaverHasStrayedUntilThisPeerHoldsTheVerdictThatItLeftOn() {
        Verdict verdict = removing(fixture.first, 3, Reason.LEFT, 0);
        fixture.peer(1).adopt(verdict);
        peer.hear(1);
        members.onGoodbye(peer.remote(1), false);
        assertThat(members.hasStrayed(1)).isTrue();

        peer.adopt(verdict);
        assertThat(members.hasStrayed(1)).isFalse();

        fixture.pass(2000);
        members.onGoodbye(peer.remote(2), false);
        assertThat(members.hasStrayed(2)).as("after a silence").isTrue();
    }
}
