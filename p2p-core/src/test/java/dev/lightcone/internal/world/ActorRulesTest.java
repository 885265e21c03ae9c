package dev.lightcone.internal.world;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.Mutant;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every order of steps gives the serial run's state; and with any one rule cut out of the real source, some don't. */
class ActorRulesTest {
    private static final int SEEDS = 30;

    @TempDir
    Path directory;

    @Property(tries = 100, shrinking = ShrinkingMode.OFF)
    void everyLegalOrderOfStepsEndsInTheSerialRunsState(@ForAll long seed) throws IOException {
        StepOrders.play(seed);
    }

    @Test
    void theSeedsThatExposeABrokenRulePassWithAllRules() throws Exception {
        assertThat(fails("actor.Engine", Map.of())).isFalse();
    }

    @Test
    void aConeMustGrowByItsFuel() throws Exception {
        assertFails("internal.space.Speed", "steady * ticks + fuel", "steady * ticks + Math.min(fuel, burst)");
    }

    @Test
    void aConeMustGrowAtTheBurstSpeed() throws Exception {
        assertFails("internal.space.Speed", "burst * ticks", "burst + steady * ticks");
    }

    @Test
    void aChildMustHaveNoMoreFuelThanItsParent() throws Exception {
        assertFails("actor.Engine", "Math.min(parent.fuel, child.fuel)", "child.fuel");
    }

    @Test
    void aChildMustStartWhereItsParentBeganTheTick() throws Exception {
        assertFails("actor.Engine", "phase == Phase.CREATING ? parent.start.set(", "true ? parent.start.set(");
    }

    @Test
    void theWorldsSpawnsMustWaitAHorizon() throws Exception {
        assertFails("actor.Engine", "arrivalTick = tick + horizonTicks", "arrivalTick = tick + 1");
    }

    @Test
    void aDestinationMustHaveFullFuel() throws Exception {
        assertFails(
                "internal.space.Relocations",
                "booking.set(destination, own.speed.maxFuel()",
                "booking.set(destination, 0");
    }

    @Test
    void anEndMustCancelTheBookings() throws Exception {
        assertFails(
                "internal.space.Space",
                "public void end(int actor) {",
                "public void end(int actor) { cones[actor].next = null;");
    }

    @Test
    void aNumberMustRestForAHorizon() throws Exception {
        assertFails("actor.Engine", "actor.number(), tick + horizonTicks", "actor.number(), tick + 1");
    }

    @Test
    void aSquadMustStepWithItsSeat() throws Exception {
        assertFails("internal.space.Flood", "commander == Squads.NOBODY", "true");
    }

    private void assertFails(String type, String rule, String without) throws Exception {
        assertThat(fails(type, Map.of(rule, without))).isTrue();
    }

    private boolean fails(String type, Map<String, String> change) throws Exception {
        return (boolean) new Mutant(Class.forName("dev.lightcone." + type), change, directory)
                .loadClass(StepOrders.class.getName())
                .getMethod("anyFails", int.class)
                .invoke(null, SEEDS);
    }
}
