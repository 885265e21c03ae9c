package dev.lightcone.internal.roster;

import static dev.lightcone.internal.fixture.Verdicts.nothing;
import static dev.lightcone.internal.fixture.Verdicts.removing;
import static dev.lightcone.internal.fixture.Verdicts.seceding;
import static dev.lightcone.internal.fixture.Verdicts.unsigned;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.fixture.Fixture;
import java.util.List;
import org.junit.jupiter.api.Test;

class DecisionTest {
    private final Roster first = new Fixture(5).first;
    private final Roster fourPresent = first.after(removing(first, 4, Reason.LEFT, 0));

    @Test
    void aVoteNeedsAStrictMajorityAndNobodyWhoIsAbsent() {
        Verdict verdict = nothing(fourPresent);

        assertThat(unsigned(verdict, 0, 1, 3).hasSignersFor(fourPresent)).isTrue();
        assertThat(List.of(unsigned(verdict, 0, 1), unsigned(verdict, 0, 1, 4), unsigned(verdict, 0, 1, 3, 4)))
                .noneMatch(it -> it.hasSignersFor(fourPresent));
    }

    @Test
    void aSecessionNeedsExactlyOneSeatThatItKeeps() {
        Verdict verdict = seceding(fourPresent, Reason.LATE_REVEAL, 2, 3);

        assertThat(unsigned(verdict, 1).hasSignersFor(fourPresent)).isTrue();
        assertThat(List.of(unsigned(verdict), unsigned(verdict, 0, 1), unsigned(verdict, 2), unsigned(verdict, 4)))
                .noneMatch(it -> it.hasSignersFor(fourPresent));
    }
}
