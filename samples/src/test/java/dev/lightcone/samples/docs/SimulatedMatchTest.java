package dev.lightcone.samples.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.samples.BotStyle;
import dev.lightcone.samples.arena.Arena;
import dev.lightcone.samples.arena.ArenaSample;
import dev.lightcone.testing.LinkConditions;
import dev.lightcone.testing.SimulatedNetwork;
import dev.lightcone.testing.SimulatedPeer;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The example of docs/testing.md. */
class SimulatedMatchTest {
    private final ArenaSample arena = new ArenaSample();

    @Test
    void aPlayerWhoCrashesOnABadLinkComesBackToTheSameWorld() {
        Rules rules = arena.rules().withLength(1200);
        try (SimulatedNetwork network = new SimulatedNetwork(42)) {
            network.setConditions(
                    LinkConditions.roundTrip(Duration.ofMillis(120)).withLoss(0.05));
            SimulatedPeer<Arena> host = network.host(rules, arena).setBot(arena.bot(BotStyle.MEET));
            SimulatedPeer<Arena> guest = network.join(host, rules, arena).setBot(arena.bot(BotStyle.MEET));

            network.run(Duration.ofSeconds(5));
            guest.crash();
            network.run(Duration.ofSeconds(5));
            guest.restart(host);

            assertThat(network.runToEnd(Duration.ofMinutes(1))).isTrue();
            Outcome outcome = guest.match().outcome().orElseThrow();
            assertThat(outcome.isConfirmed()).isTrue();
            assertThat(outcome.finalHash())
                    .isEqualTo(host.match().outcome().orElseThrow().finalHash());
        }
    }
}
