package dev.lightcone.internal.world;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.internal.Mutants;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.provider.MethodSource;

class CheckpointFuzzTest {
    private static final Setup SETUP = Swarm.setup(Rules.realTime("swarm/1", 4), 1, 10, 300);
    private static final Actions ACTIONS = new SeededActions(1);

    static Stream<byte[]> states() {
        return Stream.of(0, 3, 40, 90).map(ticks -> Worlds.state(Worlds.played(SETUP, Swarm::new, ACTIONS, ticks)));
    }

    @Test
    void mutatedStatesAreRefusedOrPlay() throws IOException {
        for (byte[] bytes : Mutants.of(states(), 200)) {
            anyBytesAreRefusedOrGiveAWorldThatSavesAndPlays(bytes);
        }
    }

    @MethodSource("states")
    @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
    @FuzzTest(maxDuration = "10m")
    void anyBytesAreRefusedOrGiveAWorldThatSavesAndPlays(byte[] bytes) throws IOException {
        World<Swarm> world = Worlds.create(SETUP, Swarm::new, ACTIONS);
        try {
            world.load(new DataInputStream(new ByteArrayInputStream(bytes)));
        } catch (IOException refusal) {
            assertThat(refusal).message().isNotBlank();
            return;
        }
        World<Swarm> copy = Worlds.create(SETUP, Swarm::new, ACTIONS);
        Worlds.checkpoint(world).restore(copy);
        assertThat(Worlds.hash(copy)).isEqualTo(Worlds.hash(world));
        try {
            world.advance(world.settledTick() + 13);
        } catch (GameFault fault) {
            assertThat(fault.tick()).isGreaterThanOrEqualTo(copy.settledTick());
        }
    }
}
