package dev.lightcone.internal.roster;

import static dev.lightcone.internal.fixture.Fixture.assertMalformed;
import static dev.lightcone.internal.fixture.Fixture.seats;
import static dev.lightcone.internal.fixture.Verdicts.admitting;
import static dev.lightcone.internal.fixture.Verdicts.nothing;
import static dev.lightcone.internal.fixture.Verdicts.removing;
import static dev.lightcone.internal.fixture.Verdicts.unsigned;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.fixture.Fixture;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HistoryTest {
    private final History history = new History(new Fixture(4).first);
    private final Verdict common = adopt(nothing(history.roster()));
    private final Verdict second = adopt(removing(history.roster(), 1, Reason.LEFT, 5));
    private final Verdict third = adopt(removing(history.roster(), 2, Reason.LEFT, 5));
    private final Verdict rival = removing(history.rosterAt(1), 3, Reason.LEFT, 5);

    @Test
    void aForkDisplacesAllThatFollowedItsParent() {
        assertThat(history.holdsParentOf(rival)).isTrue();
        assertThat(history.holds(rival)).isFalse();

        adopt(rival);

        assertThat(history.roster().present()).isEqualTo(seats(0, 1, 2));
        assertThat(numbers()).containsExactly(1, -1, -1, 2);
        assertThat(history.holdsParentOf(third)).isFalse();
    }

    @Test
    void itReturnsFromALongerForkToWhatItHeld() {
        List<Decision> earlier = history.decisions();
        adopt(rival);
        adopt(nothing(history.roster()));
        adopt(nothing(history.roster()));

        history.returnTo(earlier);

        assertThat(history.decisions()).isEqualTo(earlier);
        assertThat(history.tipTag()).isEqualTo(third.hash().tag());
        assertThat(numbers()).containsExactly(1, 2, 3, -1);
    }

    @Test
    void itReturnsToAStartOfItself() {
        history.returnTo(List.of());

        assertThat(history.roster().hash()).isEqualTo(Fixture.MATCH_ID);
        assertThat(numbers()).containsOnly(-1);
    }

    @Test
    void aForkThatCannotFollowItsParentDisplacesNothing() {
        assertMalformed(() -> adopt(admitting(history.rosterAt(1), 1, 9)));

        assertThat(numbers()).containsExactly(1, 2, 3, -1);
    }

    private List<Integer> numbers() {
        return Stream.of(common, second, third, rival)
                .map(it -> history.numberOf(it.hash().tag()))
                .toList();
    }

    private Verdict adopt(Verdict verdict) {
        history.adopt(unsigned(verdict));
        return verdict;
    }
}
