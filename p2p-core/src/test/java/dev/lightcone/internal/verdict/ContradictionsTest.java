package dev.lightcone.internal.verdict;

import static dev.lightcone.internal.fixture.Fixture.assertMalformed;
import static dev.lightcone.internal.fixture.Fixture.seats;
import static dev.lightcone.internal.fixture.Verdicts.claiming;
import static dev.lightcone.internal.fixture.Verdicts.nothing;
import static dev.lightcone.internal.fixture.Verdicts.removing;
import static dev.lightcone.internal.fixture.Verdicts.seceding;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.codecs.wire.TwoVotesDecoder;
import dev.lightcone.internal.codecs.wire.TwoVotesEncoder;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.vote.Statement;
import dev.lightcone.internal.vote.Votes;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ContradictionsTest {
    private final Fixture fixture = new Fixture(3);
    private final Roster parent = fixture.first;
    private final Verdict withoutZero = removing(parent, 0, Reason.LATE_REVEAL, 0);
    private final Verdict withoutOne = removing(parent, 1, Reason.LATE_REVEAL, 0);
    private final FixturePeer peer = fixture.peer(0);
    private final FixturePeer other = fixture.peer(1);
    private final Contradictions contradictions = voterAt(peer);

    @Test
    void twoDecisionsExposeTheSeatThatSignedBothAndTheProofConvincesOthers() {
        contradictions.onVotes(
                parent.hash().tag(), VoteCodec.write(parent.hash(), VoteCodec.votes(fixture.decide(withoutOne, 0, 2))));
        contradictions.compare(fixture.decide(withoutZero, 1, 2), peer.remote(1));
        assertThat(peer.convictions.seats()).isEqualTo(seats(2));

        voterAt(other)
                .onTwoVotes(
                        other.remote(0),
                        other.received(TwoVotesDecoder.TEMPLATE_ID).get(0));
        assertThat(other.convictions.reason(2)).isEqualTo(Reason.TWO_VOTES);
    }

    @Test
    void confirmingAndSkippingOneRoundIsProof() {
        show(vote(parent, Statement.Kind.CONFIRM, 0, withoutOne), vote(parent, Statement.Kind.SKIP, 0, null));

        assertThat(peer.convictions.seats()).isEqualTo(seats(2));
    }

    @Test
    void aSeatsOldOwnerCannotGetItsNewOneConvicted() {
        Fixture five = new Fixture(Fixture.rules(5), 4);
        FixturePeer voter = five.peer(0);
        Contradictions watch =
                new Contradictions(voter.history, voter.remotes, voter.notary, voter.convictions, () -> 0);
        watch.open(five.first);
        voter.adopt(removing(five.first, 2, Reason.LEFT, 0));
        voter.adopt(Verdict.releasing(voter.history.roster(), List.of(new Verdict.Release(2, false))));
        voter.adopt(claiming(voter.history.roster(), 2, five.key(4)));

        for (Verdict value : List.of(nothing(five.first), removing(five.first, 1, Reason.LEFT, 0))) {
            Votes<Verdict> confirmation = VoteCodec.votes(five.decide(value, 2));
            watch.onVotes(five.first.hash().tag(), VoteCodec.write(five.first.hash(), confirmation));
        }

        assertThat(voter.convictions.seats()).isZero();
    }

    @Test
    void proofAgainstASeatEndsWithItsOwner() {
        peer.convictions.convict(1, 0, Reason.TWO_VOTES);
        peer.convictions.convict(2, 0, Reason.TWO_VOTES);
        Roster without = parent.after(withoutOne);
        peer.convictions.onRoster(without);
        assertThat(peer.convictions.seats()).isEqualTo(seats(1, 2));

        peer.convictions.onRoster(without.after(Verdict.releasing(without, List.of(new Verdict.Release(1, false)))));
        assertThat(peer.convictions.seats()).isEqualTo(seats(2));
    }

    @Test
    void nothingThatAnHonestVoterSignsCanBeMadeIntoProof() {
        Votes<Verdict> confirmation = vote(parent, Statement.Kind.CONFIRM, 0, withoutOne);

        assertMalformed(() -> show(confirmation, confirmation));
        assertMalformed(() -> show(confirmation, secession(Reason.LATE_REVEAL)));
        assertMalformed(() -> show(confirmation, vote(parent, Statement.Kind.SKIP, 1, null)));
        assertMalformed(() -> show(confirmation, vote(parent.after(withoutOne), Statement.Kind.SKIP, 0, null)));
        assertMalformed(() ->
                show(vote(parent, Statement.Kind.APPROVE, 0, withoutOne), vote(parent, Statement.Kind.SKIP, 0, null)));
        assertThat(peer.convictions.seats()).isZero();
    }

    @Test
    void aSecessionIsNeitherAVoteNorHalfAProof() {
        Votes<Verdict> first = secession(Reason.LATE_REVEAL);
        Message asVote = VoteCodec.write(parent.hash(), first);

        assertMalformed(() -> contradictions.onVotes(parent.hash().tag(), asVote));
        assertMalformed(() -> show(first, secession(Reason.LATE_COMMITMENT)));
        assertThat(peer.convictions.seats()).isZero();
    }

    private Votes<Verdict> secession(Reason reason) {
        return VoteCodec.votes(VoteCodec.secede(fixture.peer(2).notary, 2, seceding(parent, reason, 0, 1)));
    }

    private Contradictions voterAt(FixturePeer voter) {
        Contradictions opened =
                new Contradictions(voter.history, voter.remotes, voter.notary, voter.convictions, () -> 0);
        opened.open(parent);
        return opened;
    }

    private Votes<Verdict> vote(Roster after, Statement.Kind kind, int round, Verdict value) {
        Statement<Verdict> statement = new Statement<>(kind, round, value);
        return new Votes<>(
                statement,
                Map.of(2, VoteCodec.signatures(fixture.peer(2).notary, after).sign(statement)));
    }

    private void show(Votes<Verdict> first, Votes<Verdict> second) {
        byte[] one = VoteCodec.write(parent.hash(), first).array();
        byte[] two = VoteCodec.write(parent.hash(), second).array();
        TwoVotesEncoder proof =
                Message.start(new TwoVotesEncoder()).putParent(parent.hash().bytes(), 0, Wire.HASH_LENGTH);
        contradictions.onTwoVotes(
                peer.remote(1), Message.of(proof.putFirst(one, 0, one.length).putSecond(two, 0, two.length)));
    }
}
