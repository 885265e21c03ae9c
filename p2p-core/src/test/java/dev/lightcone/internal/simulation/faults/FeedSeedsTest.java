package dev.lightcone.internal.simulation.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plays only the second matches of the seeds. {@code FaultSimulationTest} has a slice of them. */
class FeedSeedsTest {

    @ParameterizedTest
    @ValueSource(longs = {2160, 2340, 2495, 3510, 4115, 4985, 7610, 11200, 18820})
    void aSeedThatOnceFailedPasses(long seed) {
        SeededMatch.second(seed, 0, line -> {}).orElseThrow().run();
    }

    @ParameterizedTest
    @ValueSource(longs = {20170, 22175, 26190, 26925, 30105, 35980, 48560, 54945, 57630, 75935, 80205})
    @Tag("long")
    void anotherSeedThatOnceFailedPasses(long seed) {
        aSeedThatOnceFailedPasses(seed);
    }

    @Test
    @EnabledIfSystemProperty(named = "lightcone.feedSeeds", matches = "\\d+")
    void everyMatchWithARefereeOrSpectatorsHoldsEveryInvariant() {
        long first = Long.getLong("lightcone.feedSeed", 1);
        List<String> failures = new ArrayList<>();
        for (long seed = first; seed < first + Long.getLong("lightcone.feedSeeds"); seed++) {
            try {
                SeededMatch.second(seed, 0, line -> {}).ifPresent(SeededMatch::run);
            } catch (AssertionError | RuntimeException e) {
                failures.add("seed " + seed + ": " + e);
            }
        }
        assertThat(failures).isEmpty();
    }
}
