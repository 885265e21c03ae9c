package dev.lightcone.internal.roster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Rules;
import dev.lightcone.internal.fixture.Fixture;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ConductTest {
    private static final Rules RULES = Fixture.rules(2);

    private Conduct conduct = Conduct.CLEAN;

    @Test
    void twoRemovalsAreFreeAndThenTheWaitDoublesUpToACap() {
        assertThat(IntStream.range(0, 8).mapToObj(i -> waitAfterLatenessAt(0, RULES)))
                .containsExactly(0L, 0L, 4L, 8L, 16L, 30L, 30L, 30L);
    }

    @Test
    void oneRemovalAMinuteIsForgivenButStillCounted() {
        assertThat(IntStream.range(0, 10).mapToObj(minute -> waitAfterLatenessAt(60L * minute, RULES)))
                .containsOnly(0L);
        assertThat(conduct.removals()).isEqualTo(10);
    }

    @Test
    void howeverBadALineWasFiveGoodMinutesEndItsWaits() {
        for (int i = 0; i < 100; i++) {
            conduct = conduct.afterLateness(0, RULES);
        }

        assertThat(waitAfterLatenessAt(300, RULES)).isZero();
    }

    @Test
    void aTurnBasedMatchHasNoWait() {
        Rules turns = Rules.turnBased("turns/1", Duration.ofSeconds(1));

        assertThat(IntStream.range(0, 8).mapToObj(i -> waitAfterLatenessAt(0, turns)))
                .containsOnly(0L);
    }

    private long waitAfterLatenessAt(long second, Rules rules) {
        conduct = conduct.afterLateness(second * rules.tickRate(), rules);
        return conduct.returnTick() / rules.tickRate() - second;
    }
}
