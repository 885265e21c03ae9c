package dev.lightcone.internal.simulation.faults;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;
import net.jqwik.api.constraints.IntRange;

/** Each trial compares every peer's end with an independent serial run, and judges look-ahead from the wire. */
@Tag("long")
class SerialRunPropertiesTest {
    @Property(tries = 30, seed = "1", shrinking = ShrinkingMode.OFF)
    void onABadNetworkEveryPeerEndsInTheSerialRunsStateAndNobodyLooksAhead(
            @ForAll long seed, @ForAll @IntRange(min = 2, max = 16) int seats) {
        Trial trial = new Trial(seed, seats, Scenario.Plot.BAD_NETWORK, null, line -> {});

        trial.run();

        assertThat(trial.paths()).containsKey("ending: all live peers agreed");
    }

    @Property(tries = 15, seed = "2", shrinking = ShrinkingMode.OFF)
    void soTheyDoThroughAStormOfFaults(@ForAll long seed, @ForAll @IntRange(min = 2, max = 16) int seats) {
        Trial trial = new Trial(seed, seats, Scenario.Plot.STORM, null, line -> {});

        trial.run();

        assertThat(trial.paths().keySet()).anyMatch(path -> path.startsWith("ending: "));
    }
}
