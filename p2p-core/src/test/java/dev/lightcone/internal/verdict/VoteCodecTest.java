package dev.lightcone.internal.verdict;

import static dev.lightcone.internal.fixture.Fixture.assertMalformed;
import static dev.lightcone.internal.fixture.Fixture.seats;
import static dev.lightcone.internal.fixture.Verdicts.nothing;
import static dev.lightcone.internal.fixture.Verdicts.removing;
import static dev.lightcone.internal.fixture.Verdicts.unsigned;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.roster.Decision;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.vote.Statement;
import dev.lightcone.internal.vote.Votes;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Notary;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class VoteCodecTest {
    private final Fixture fixture = new Fixture(3);
    private final Notary notary = fixture.peer(0).notary;
    private final Verdict verdict = removing(fixture.first, 2, Reason.LEFT, 9);
    private final Decision decision = fixture.decide(verdict, 0, 1);

    @Test
    void aDecisionIsStillItsOwnProofAfterTheWire() {
        Decision read =
                VoteCodec.readDecided(VoteCodec.decided(1, List.of(decision))).get(0);

        VoteCodec.verify(read, fixture.first, notary);
        assertThat(read.verdict()).isEqualTo(verdict);
        assertThat(read.signers()).isEqualTo(seats(0, 1));
    }

    @Test
    void aProofHoldsForNoOtherVerdictRoundOrMatchAndNotForAMinority() {
        Notary elsewhere = new Notary(fixture.fabric.signer(0), Hash.ZERO);

        assertMalformed(() -> VoteCodec.verify(
                new Decision(nothing(fixture.first), 0, decision.signatures()), fixture.first, notary));
        assertMalformed(() -> VoteCodec.verify(new Decision(verdict, 1, decision.signatures()), fixture.first, notary));
        assertMalformed(() -> VoteCodec.verify(decision, fixture.first, elsewhere));
        assertMalformed(() -> VoteCodec.verify(fixture.decide(verdict, 0), fixture.first, notary));
    }

    @Test
    void approvalsDecideNothing() {
        Statement<Verdict> approval = new Statement<>(Statement.Kind.APPROVE, 0, verdict);
        Map<Integer, byte[]> signatures = new TreeMap<>();
        List.of(0, 1)
                .forEach(seat -> signatures.put(
                        seat,
                        VoteCodec.signatures(fixture.peer(seat).notary, fixture.first)
                                .sign(approval)));

        assertMalformed(() -> VoteCodec.decision(new Votes<>(approval, signatures)));
        assertMalformed(() -> VoteCodec.verify(new Decision(verdict, 0, signatures), fixture.first, notary));
    }

    @Test
    void votesThatAreCutShortOrOutOfRangeAreMalformed() {
        byte[] bytes = write(decision);
        IntStream.range(0, bytes.length)
                .forEach(length -> assertMalformed(() -> VoteCodec.read(Arrays.copyOf(bytes, length))));

        for (Decision wrong : List.of(
                unsigned(verdict),
                unsigned(verdict, Limits.SEATS),
                new Decision(verdict, -1, decision.signatures()),
                new Decision(verdict, Integer.MAX_VALUE, decision.signatures()))) {
            assertMalformed(() -> VoteCodec.read(write(wrong)));
        }
    }

    private static byte[] write(Decision it) {
        return VoteCodec.write(it.verdict().parent(), VoteCodec.votes(it)).array();
    }
}
