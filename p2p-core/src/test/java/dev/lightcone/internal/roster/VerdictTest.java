package dev.lightcone.internal.roster;

import static dev.lightcone.internal.fixture.Fixture.assertMalformed;
import static dev.lightcone.internal.fixture.Verdicts.admitting;
import static dev.lightcone.internal.fixture.Verdicts.nothing;
import static dev.lightcone.internal.fixture.Verdicts.removing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Profile;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.wire.MalformedException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class VerdictTest {
    private final Fixture fixture = new Fixture(4);
    private final Verdict.Removal out = new Verdict.Removal(1, Reason.LATE_FENCE, true, 7, 99, Fixture.MATCH_ID);
    private final Verdict.Admission in = new Verdict.Admission(2, 8, -5, true);
    private final Verdict.Claim claim = new Verdict.Claim(
            3, fixture.key(3), Profile.named("Ada").withTeam(2), ByteBuffer.allocate(Signer.SIGNATURE_LENGTH));
    private final Verdict verdict = Verdict.proposal(fixture.first, List.of(out), List.of(in), List.of(claim));

    @Test
    void itReadsBackAsItWasWritten() {
        assertThat(content(Verdict.read(verdict.bytes().clone())))
                .containsExactly(1, Fixture.MATCH_ID, false, List.of(out), List.of(in), List.of(claim));
    }

    @Test
    void noOtherLengthIsAVerdict() {
        int length = verdict.bytes().length;
        IntStream.rangeClosed(0, length + 2)
                .filter(other -> other != length)
                .forEach(other -> assertMalformed(() -> Verdict.read(Arrays.copyOf(verdict.bytes(), other))));
    }

    @Test
    void noChangedBitReadsAsTheSameVerdict() {
        for (int bit = 0; bit < Byte.SIZE * verdict.bytes().length; bit++) {
            byte[] bytes = verdict.bytes().clone();
            bytes[bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));

            assertThat(contentOrNothing(bytes)).as("bit %d", bit).isNotEqualTo(content(verdict));
        }
    }

    @Test
    void itsHashCoversItsParent() {
        Roster one = fixture.first.after(removing(fixture.first, 1, Reason.LEFT, 0));
        Roster other = fixture.first.after(removing(fixture.first, 1, Reason.LEFT, 1));

        assertThat(nothing(one).hash()).isNotEqualTo(nothing(other).hash());
    }

    @Test
    void ticksAndClaimsAreBounded() {
        assertMalformed(() -> admitting(fixture.first, 1, -1));
        assertMalformed(() -> removing(fixture.first, 1, Reason.LEFT, Long.MAX_VALUE));
        assertMalformed(() -> Verdict.proposal(
                fixture.first, List.of(), List.of(), Collections.nCopies(Verdict.MOST_CLAIMS + 1, claim)));
    }

    private static List<Object> contentOrNothing(byte[] bytes) {
        try {
            return content(Verdict.read(bytes));
        } catch (MalformedException e) {
            return List.of();
        }
    }

    private static List<Object> content(Verdict it) {
        return List.of(it.number(), it.parent(), it.isSecession(), it.removals(), it.admissions(), it.claims());
    }
}
