package dev.lightcone.internal.vote;

import static dev.lightcone.internal.vote.PlainSignatures.votes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.vote.Statement.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The last of five voters, so that it leads none of the first four rounds, and three votes make a certificate. */
class VoterTest {
    private static final int SELF = 4;
    private static final long TIMEOUT_NS = 100;
    private static final int MOST_DOUBLINGS = 2;

    private final List<Statement<String>> sent = new ArrayList<>();
    private final List<Statement<String>> repeated = new ArrayList<>();
    private final Set<Integer> suspected = new HashSet<>();
    private final Set<Integer> allowed = new HashSet<>();
    private boolean wantsDecision;

    private final Tally<String> tally =
            new Tally<>(List.of(0, 1, 2, 3, SELF), new PlainSignatures(SELF), (one, other) -> {});
    private final Owner owner = new Owner();
    private final Voter<String> voter = new Voter<>(
            SELF,
            0,
            tally,
            new PlainSignatures(SELF),
            owner,
            owner,
            new RoundTimer(() -> TIMEOUT_NS, MOST_DOUBLINGS),
            allowed::remove);

    @Test
    void aCalmVoterIsSilent() {
        suspected.add(0);
        voter.poll(0);
        voter.poll(1_000 * TIMEOUT_NS);

        assertThat(voter.isActive()).isFalse();
        assertThat(sent).isEmpty();
        assertThat(repeated).isEmpty();
    }

    @Test
    void theTimerDoublesEachRoundUpToItsCap() {
        wantsDecision = true;
        List<Long> waitedNs = new ArrayList<>();
        long nowNs = 0;
        for (int round = 0; round < 4; round++) {
            long startedNs = nowNs;
            voter.poll(nowNs);
            while (!sent.contains(skip(round)) && nowNs < 100 * TIMEOUT_NS) {
                voter.poll(++nowNs);
            }
            waitedNs.add(nowNs - startedNs);
            tally.add(votes(skip(round), 0, 1));
        }

        assertThat(waitedNs).containsExactly(100L, 200L, 400L, 400L);
    }

    @Test
    void aLoneStarterNeedsAnAllowance() {
        tally.add(votes(skip(0), 1));
        voter.poll(0);
        assertThat(voter.isActive()).isFalse();

        allowed.add(1);
        voter.poll(0);
        assertThat(voter.isActive()).isTrue();
    }

    @Test
    void twoStartersNeedNoAllowance() {
        tally.add(votes(skip(0), 1, 2));
        voter.poll(0);

        assertThat(voter.isActive()).isTrue();
    }

    @Test
    void aSuspectedLeaderIsSkippedAtOnce() {
        wantsDecision = true;
        suspected.add(1);
        voter.poll(0);
        assertThat(sent).isEmpty();

        suspected.add(0);
        voter.poll(0);
        assertThat(sent).containsExactly(skip(0));
    }

    @Test
    void aVoterThatIsStuckRepeatsItsCertificatesAndItsSkipAtEachTimeout() {
        wantsDecision = true;
        tally.add(votes(skip(0), 0, 1, 2));
        for (long nowNs = 0; nowNs <= 6 * TIMEOUT_NS; nowNs++) {
            voter.poll(nowNs);
        }

        assertThat(sent).containsExactly(skip(0), skip(1));
        assertThat(repeated).containsExactly(skip(0), skip(1), skip(0), skip(1));
    }

    @Test
    void aVoterThatMovesOnRepeatsItsOlderCertificates() {
        tally.add(votes(skip(0), 0, 1, 2));
        voter.poll(0);
        tally.add(votes(skip(1), 0, 1, 2));
        voter.poll(0);
        voter.poll(0);

        assertThat(sent).containsExactly(skip(0), skip(1));
        assertThat(repeated).containsExactly(skip(0));
    }

    @Test
    void aCalmVoterAnswersOneThatIsStuckInAnEarlierRoundAtMostOncePerTimeout() {
        tally.add(votes(skip(0), 0, 1, 2));
        voter.poll(0);
        voter.poll(10 * TIMEOUT_NS);
        assertThat(repeated).isEmpty();

        for (long nowNs = 10 * TIMEOUT_NS; nowNs < 14 * TIMEOUT_NS; nowNs++) {
            tally.add(votes(skip(0), 1));
            voter.poll(nowNs);
        }

        assertThat(repeated).containsExactly(skip(0), skip(0));
        assertThat(voter.isActive()).isFalse();
    }

    @Test
    void bothValuesAreCarriedFromARoundInWhichALiarHadTwoApproved() {
        tally.add(votes(new Statement<>(Kind.APPROVE, 0, "x"), 0, 1, 2));
        tally.add(votes(new Statement<>(Kind.APPROVE, 0, "y"), 0, 3, SELF));
        voter.onProposal(1, 1, "y");
        voter.poll(0);

        assertThat(sent).contains(new Statement<>(Kind.APPROVE, 1, "y"));
    }

    private static Statement<String> skip(int round) {
        return new Statement<>(Kind.SKIP, round, null);
    }

    private final class Owner implements Opinion<String>, Post<String> {
        @Override
        public boolean wantsDecision() {
            return wantsDecision;
        }

        @Override
        public String wish() {
            return "wish";
        }

        @Override
        public Ruling judge(String value, boolean haveAllLed) {
            return Ruling.RIGHT;
        }

        @Override
        public boolean suspects(int other) {
            return suspected.contains(other);
        }

        @Override
        public void propose(int round, String value) {
            throw new AssertionError("It doesn't lead round " + round);
        }

        @Override
        public void send(Votes<String> votes) {
            sent.add(votes.statement());
        }

        @Override
        public void repeat(Votes<String> votes) {
            repeated.add(votes.statement());
        }
    }
}
