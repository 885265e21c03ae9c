package dev.lightcone.samples.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Match;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.testing.DeterminismCheck;
import dev.lightcone.testing.LinkConditions;
import dev.lightcone.testing.SimulatedNetwork;
import dev.lightcone.testing.SimulatedPeer;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import org.junit.jupiter.api.Test;

class MeadowTest {
    private static final Rules RULES = Rules.realTime("meadow/1", 60);

    @Test
    void twoPlayersOnABadLinkMostlyRunFreeAndAgreeOnTheWinner() {
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            network.setConditions(
                    LinkConditions.roundTrip(Duration.ofMillis(150)).withLoss(0.05));
            SimulatedPeer<Meadow> host = network.host(RULES, Meadow::new).setBot(MeadowTest::chase);
            SimulatedPeer<Meadow> guest = network.join(host, RULES, Meadow::new).setBot(MeadowTest::chase);
            assertThat(network.runToEnd(Duration.ofMinutes(5))).isTrue();

            Outcome outcome = host.match().outcome().orElseThrow();
            assertThat(outcome.kind()).as(outcome.message()).isEqualTo(Outcome.Kind.FINISHED);
            assertThat(outcome.isConfirmed()).isTrue();
            assertThat(guest.match().outcome().orElseThrow().result()).isEqualTo(outcome.result());

            Meadow meadow = host.match().game();
            assertThat(meadow.catches[outcome.result().get()]).isEqualTo(Meadow.CATCHES_TO_WIN);
            assertThat(meadow.bodies[meadow.seats].frightened).isTrue();
            assertThat(Arrays.stream(meadow.bodies).filter(body -> body.caught).count())
                    .as("rabbits that have yet to come out of a burrow")
                    .isLessThan(Arrays.stream(meadow.catches).sum());
            assertThat(host.match().stats().freeTicks())
                    .isGreaterThan(host.match().stats().lockstepTicks());
        }
    }

    @Test
    void theGameIsDeterministic() {
        DeterminismCheck.of(Setup.of(RULES.withSeats(3), 1), Meadow::new, MeadowTest::chase)
                .run();
    }

    static void chase(Match<Meadow> match) {
        Meadow meadow = match.game();
        Meadow.Body me = meadow.bodies[match.seat()];
        Arrays.stream(meadow.bodies, meadow.seats, meadow.bodies.length)
                .filter(rabbit -> !rabbit.caught)
                .min(Comparator.comparingInt(rabbit -> Math.abs(rabbit.x - me.x) + Math.abs(rabbit.y - me.y)))
                .ifPresent(rabbit -> match.input(ByteBuffer.wrap(
                        new byte[] {(byte) Integer.signum(rabbit.x - me.x), (byte) Integer.signum(rabbit.y - me.y)})));
    }
}
