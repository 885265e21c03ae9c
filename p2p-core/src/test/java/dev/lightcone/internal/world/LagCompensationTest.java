package dev.lightcone.internal.world;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Options;
import dev.lightcone.Rewind;
import dev.lightcone.Rules;
import dev.lightcone.Sphere;
import dev.lightcone.Turn;
import dev.lightcone.testing.LinkConditions;
import dev.lightcone.testing.SimulatedNetwork;
import dev.lightcone.testing.SimulatedPeer;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LagCompensationTest {
    private static final Rules RULES = Rules.realTime("range/1", 60).withLength(600);
    private static final int SPEED = 100;

    /** The target runs its own width in one tick. */
    private static final int HALF_WIDTH = SPEED / 2;

    @ParameterizedTest
    @CsvSource({"17, 0", "100, 0", "100, 0.05"})
    void at150MsAShotAimedWhereTheTargetWasDrawnHitsOnlyWithRewinding(int interpolationMs, double loss) {
        Options options = Options.defaults().withInterpolation(Duration.ofMillis(interpolationMs));
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            network.setConditions(
                    LinkConditions.roundTrip(Duration.ofMillis(150)).withLoss(loss));
            SimulatedPeer<Range> shooter = network.host(RULES, setup -> new Range(), options);
            network.join(shooter, RULES, setup -> new Range());
            long[] nextShotTick = {60};
            shooter.setBot(match -> {
                if (match.tick() >= nextShotTick[0] && match.tick() < 550) {
                    nextShotTick[0] += 25;
                    match.submit(ByteBuffer.allocate(4).putInt(0, (int) (SPEED * match.renderTime(1))));
                }
            });

            assertThat(network.runToEnd(Duration.ofMinutes(1))).isTrue();

            Range range = shooter.match().game();
            assertThat(range.rewoundErrors).hasSize(20).allMatch(error -> error <= HALF_WIDTH);
            assertThat(range.presentErrors).hasSize(20).allMatch(error -> error > HALF_WIDTH);
        }
    }

    /** Seat 1 runs past seat 0, and each shot is judged both ways. */
    private static final class Range extends Puppets {
        final List<Integer> rewoundErrors = new ArrayList<>();
        final List<Integer> presentErrors = new ArrayList<>();

        Range() {
            super(2, 0, 0);
        }

        @Override
        void step(Turn turn, int actor) {
            for (int i = 0; i < turn.commandCount(actor); i++) {
                int aim = turn.command(actor, i).getInt();
                presentErrors.add(Math.abs(x[1] - aim));
                try (Rewind unused = turn.rewind(actor)) {
                    rewoundErrors.add(Math.abs(x[1] - aim));
                }
            }
            x[actor] += actor == 1 ? SPEED : 0;
        }

        @Override
        public void sphere(int actor, Sphere out) {
            out.set(x[actor], 0, 0, 100_000);
        }

        @Override
        public int maxSpeed(int actor) {
            return SPEED;
        }
    }
}
