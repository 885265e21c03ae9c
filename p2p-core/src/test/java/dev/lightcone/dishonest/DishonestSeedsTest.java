package dev.lightcone.dishonest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.lightcone.internal.simulation.faults.Trial;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The first of the {@link DishonestSeeds}. {@code -Dlightcone.dishonestSeeds=N} runs more for each kind of cheater. */
class DishonestSeedsTest {
    private static final int SEEDS = Integer.getInteger("lightcone.dishonestSeeds", 3);

    @ParameterizedTest
    @EnumSource
    void theHonestPeersHoldEveryInvariantBeside(Dishonesty kind) {
        assertThat(LongStream.iterate(0, seed -> seed + 1)
                        .filter(seed -> DishonestSeeds.kind(seed) == kind)
                        .limit(SEEDS)
                        .filter(seed -> endsInAgreement(seed, true))
                        .count())
                .isGreaterThan(SEEDS / 2);
    }

    @ParameterizedTest
    @ValueSource(
            longs = {105, 130, 171, 245, 353, 360, 386, 549, 2392, 2842, 3515, 4385, 5593, 1853, 3447, 6551, 8477, 8855
            })
    @Tag("long")
    void aSeedThatOnceFailedWithoutPredictionPasses(long seed) {
        assertThat(endsInAgreement(seed, false)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(longs = {884, 1074, 1220, 2534, 2604, 4650, 4854, 6784, 7330, 8843, 11376, 13488, 13992, 14654, 18000})
    @Tag("long")
    void aSeedThatOnceFailedPasses(long seed) {
        assertThat(endsInAgreement(seed, true)).isTrue();
    }

    /** The cheater comes to be the only present seat, and briefs the others falsely for as long as it likes. */
    @ParameterizedTest
    @ValueSource(longs = {2071, 11693, 16045})
    void aSeedThatOnceFailedWhereMajoritiesEndBreaksNoInvariant(long seed) {
        assertThatNoException().isThrownBy(() -> endsInAgreement(seed, true));
    }

    /** Throws if an invariant is broken; returns false if no honest peer survived. */
    private static boolean endsInAgreement(long seed, boolean mayPredict) {
        Trial trial = DishonestSeeds.trial(seed, mayPredict, line -> {});
        try {
            trial.run();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(DishonestSeeds.describe(seed, trial, e), e);
        }
        return trial.paths().containsKey("ending: all live peers agreed");
    }
}
