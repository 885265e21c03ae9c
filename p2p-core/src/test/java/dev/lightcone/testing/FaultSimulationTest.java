package dev.lightcone.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.lightcone.internal.simulation.faults.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FaultSimulationTest {
    private static final int QUICK_SEEDS = 50;

    @Test
    void theQuickSetOfSeedsHoldsEveryInvariantAndReachesTheRarePaths() {
        Map<String, Long> paths = new TreeMap<>();

        for (long seed = 1; seed <= QUICK_SEEDS; seed++) {
            FaultSimulation.Result result = FaultSimulation.ofSeed(seed).run();
            assertThat(result.failure()).isEmpty();
            result.paths().forEach((path, times) -> paths.merge(path, times, Long::sum));
        }

        assertThat(paths.get("ending: all live peers agreed")).isGreaterThan(QUICK_SEEDS * 3 / 4);
        assertThat(paths.get("fault: crash in mid-vote")).isGreaterThan(QUICK_SEEDS / 10);
        assertThat(paths.get("checked: an action shown after its mates were bound"))
                .isGreaterThan(100 * QUICK_SEEDS);
        assertThat(paths.get("checked: a seat alone waits for nobody")).isGreaterThan(10 * QUICK_SEEDS);
        assertThat(paths.get("checked: a prediction whose guesses were right")).isGreaterThan(QUICK_SEEDS);
        assertThat(paths.get("prediction: a cancelled effect")).isGreaterThan(10 * QUICK_SEEDS);
        assertThat(paths.get("checked: an effect against the serial run")).isGreaterThan(100 * QUICK_SEEDS);
        assertThat(paths.get("checked: the referee's signed replay")).isEqualTo(QUICK_SEEDS / 10);
        assertThat(paths.get("checked: a healthy player doesn't stall")).isGreaterThan(QUICK_SEEDS);
        assertThat(paths.get("checked: a spectator against the delay")).isGreaterThan(QUICK_SEEDS);
        assertThat(paths.get("spectator: saw the players' end")).isGreaterThan(QUICK_SEEDS / 10);
    }

    @ParameterizedTest
    @ValueSource(
            longs = {
                26, 32, 33, 35, 39, 54, 84, 89, 97, 131, 200, 255, 642, 652, 1236, 2017, 2078, 2141, 2659, 3026, 3050,
                4697, 5897, 6931, 7109, 56, 271, 1941, 3061, 3565
            })
    @Tag("long")
    void aSeedThatOnceFailedWithoutPredictionPasses(long seed) {
        assertThatNoException().isThrownBy(new Trial(seed, 0, null, null, false, line -> {})::run);
    }

    @ParameterizedTest
    @ValueSource(longs = {5050152, 5200095})
    void aSeedThatFailedInTheFirstReleasePasses(long seed) {
        aSeedThatOnceFailedWithoutPredictionPasses(seed);
    }

    @ParameterizedTest
    @ValueSource(
            longs = {11, 73, 9506, 11999, 12282, 16996, 22877, 26157, 32784, 34359, 36190, 38891, 39975, 44071, 80223})
    @Tag("long")
    void aSeedThatOnceFailedPasses(long seed) {
        assertThat(FaultSimulation.ofSeed(seed).run().failure()).isEmpty();
    }

    @Test
    @Tag("long")
    void sixtyFourSeatsHoldEveryInvariant() {
        assertThat(FaultSimulation.ofSeed(21).withSeats(64).run().failure()).isEmpty();
    }

    @Test
    void aSeedGivesTheSameTraceEveryTime() {
        List<String> first = new ArrayList<>();
        List<String> second = new ArrayList<>();

        FaultSimulation.ofSeed(26).withTrace(first::add).run();
        FaultSimulation.ofSeed(26).withTrace(second::add).run();

        assertThat(first).anyMatch(line -> line.contains("FAULT")).isEqualTo(second);
    }

    @Test
    void aFailureEndsWithTheCommandThatReplaysIt() {
        Consumer<String> failing = line -> {
            if (line.contains("STARTED")) {
                throw new AssertionError("planted");
            }
        };

        Optional<String> failure =
                FaultSimulation.ofSeed(9).withSeats(3).withTrace(failing).run().failure();

        assertThat(failure.orElseThrow())
                .contains("planted")
                .endsWith("./lightcone simulate --seed 9 --seats 3 --trace");
    }
}
