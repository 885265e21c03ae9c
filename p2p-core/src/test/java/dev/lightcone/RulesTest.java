package dev.lightcone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RulesTest {
    private final Rules defaults = Rules.realTime("a", 60);

    @Test
    void byDefaultThereIsNoRemovalLimitAndThatCanBeSetAgain() {
        Rules limited = defaults.withRemovalLimit(3);

        assertThat(limited.removalLimit()).isEqualTo(3);
        assertThat(limited.withRemovalLimit(defaults.removalLimit()).removalLimit())
                .isEqualTo(Integer.MAX_VALUE);
    }

    @Test
    void byDefaultNobodyMayWatchAndTheRangesAreStated() {
        assertThat(defaults.spectators()).isZero();
        assertThat(defaults.spectatorDelay()).isZero();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> defaults.withSpectators(10_001))
                .withMessageContaining("from 0 to 10000");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> defaults.withSpectatorDelay(Duration.ofMinutes(11)))
                .withMessageContaining("spectatorDelay");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1001, Integer.MAX_VALUE - 1})
    void anyOtherRemovalLimitOutOfRangeIsRefused(int removals) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> defaults.withRemovalLimit(removals))
                .withMessageContaining("from 1 to 1000");
    }
}
