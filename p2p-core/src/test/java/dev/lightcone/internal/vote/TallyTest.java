package dev.lightcone.internal.vote;

import static dev.lightcone.internal.vote.PlainSignatures.votes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.vote.Statement.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TallyTest {
    private final List<Votes<String>> contradicting = new ArrayList<>();
    private final Tally<String> tally = new Tally<>(
            List.of(0, 1, 2), new PlainSignatures(0), (one, other) -> contradicting.addAll(List.of(one, other)));

    @Test
    void votesBeyondTheNextRoundAreNotKept() {
        tally.add(votes(skip(1), 1));
        tally.add(votes(skip(2), 1));

        assertThat(tally.voteOf(1, Kind.SKIP, 1)).isNotNull();
        assertThat(tally.voteOf(1, Kind.SKIP, 2)).isNull();
    }

    @Test
    void votesBeforeTheFirstRoundAreNotKept() {
        tally.add(votes(skip(-1), 1));

        assertThat(tally.voteOf(1, Kind.SKIP, -1)).isNull();
    }

    @Test
    void aCertificateCountsHoweverLateItsRound() {
        tally.add(votes(skip(7), 1, 2));

        assertThat(tally.round()).isEqualTo(8);
    }

    @Test
    void aForgedSignatureIsRefusedWithAllThatCameWithIt() {
        byte[] ofOne = new PlainSignatures(1).sign(skip(0));

        assertThat(tally.add(new Votes<>(skip(0), Map.of(1, ofOne, 2, ofOne)))).isFalse();
        assertThat(tally.voteOf(1, Kind.SKIP, 0)).isNull();
        assertThat(tally.certificates()).isEmpty();
    }

    @Test
    void aStrangersSignatureIsRefused() {
        assertThat(tally.add(votes(skip(0), 1, 3))).isFalse();
    }

    @Test
    void twoVotesThatContradictEachOtherAreReported() {
        Statement<String> confirmation = new Statement<>(Kind.CONFIRM, 0, "x");
        tally.add(votes(new Statement<>(Kind.APPROVE, 0, "x"), 1));
        tally.add(votes(skip(0), 1));
        tally.add(votes(confirmation, 1));

        assertThat(contradicting).extracting(Votes::statement).containsExactly(skip(0), confirmation);
    }

    private static Statement<String> skip(int round) {
        return new Statement<>(Kind.SKIP, round, null);
    }
}
