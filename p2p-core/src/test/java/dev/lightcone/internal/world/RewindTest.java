package dev.lightcone.internal.world;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Rewind;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.Sphere;
import dev.lightcone.Turn;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class RewindTest {
    private static final Rules RULES = Rules.realTime("runners/1", 100);
    private static final int TICK = 256;

    @Test
    void atTenSecondsWith80MsOfDelayAnd100OfInterpolationTheOthersStandAt9820Ms() {
        Runners game = play(RULES, (8 + 10) * TICK, 1000).game();

        assertThat(game.moment / RULES.tickRate()).isEqualTo(9.820);
        assertThat(game.seen[1]).isEqualTo(982 * Runners.SPEED);
    }

    @Test
    void onlyTheIslandsOtherActorsMoveAndTheyComeBack() {
        Runners game = play(RULES, 5 * TICK, 20).game();

        assertThat(game.seen[0]).isEqualTo(20 * Runners.SPEED);
        assertThat(game.seen[1]).isEqualTo(15 * Runners.SPEED);
        assertThat(game.seen[2]).isGreaterThanOrEqualTo(Runners.FAR + 20 * Runners.SPEED);
        assertThat(game.x[1]).isEqualTo(21 * Runners.SPEED);
    }

    @Test
    void aMomentBetweenTicksIsInterpolated() {
        assertThat(play(RULES, 2 * TICK + TICK / 4, 20).game().seen[1]).isEqualTo(1775);
    }

    @Test
    void aClaimBeyondTheLimitOrTheStartIsClamped() {
        assertThat(play(RULES, 255 * TICK, 500).game().seen[1]).isEqualTo(400 * Runners.SPEED);
        assertThat(play(RULES.withRewindLimit(Duration.ofMillis(25)), 9 * TICK, 500)
                        .game()
                        .seen[1])
                .isEqualTo(49_750);
        assertThat(play(RULES.withRewindLimit(Duration.ZERO), 9 * TICK, 500).game().moment)
                .isEqualTo(500);
        assertThat(play(RULES, 50 * TICK, 3).game().moment).isZero();
    }

    @Test
    void theHistorySurvivesACheckpoint() throws IOException {
        World<Runners> restored = create(RULES, 100 * TICK);
        Worlds.checkpoint(play(RULES, 0, 299)).restore(restored);

        restored.advance(300);

        assertThat(restored.game().seen[1]).isEqualTo(200 * Runners.SPEED);
    }

    @Test
    void anActorIsNeverShownHalfwayThroughAJump() {
        Rules rules = RULES.withHorizon(Duration.ofSeconds(1));
        World<Runners> world = Worlds.create(
                Setup.of(rules, 1),
                setup -> new Runners() {
                    @Override
                    void step(Turn turn, int actor) {
                        if (turn.tick() == 0 && actor == 2) {
                            turn.relocate(2, new Sphere().set(100 * SPEED, 0, 0, 10));
                        }
                        super.step(turn, actor);
                    }
                },
                lagging(TICK / 2));

        world.advance(101);

        assertThat(world.game().moment).isEqualTo(100.5);
        assertThat(world.game().seen[2]).isEqualTo(Runners.FAR + 100 * Runners.SPEED);
    }

    @Test
    void theExtremesOfALongInterpolateWithoutOverflow() {
        PoseHistory history = new PoseHistory(2, 1);
        history.record(0, new long[] {Long.MIN_VALUE, Long.MAX_VALUE}, false);
        history.record(1, new long[] {Long.MAX_VALUE, Long.MAX_VALUE}, false);
        long[] pose = new long[2];

        history.interpolate(TICK / 2, pose);

        assertThat(pose).containsExactly(0, Long.MAX_VALUE);
    }

    private static World<Runners> play(Rules rules, int viewLag, int lastTick) {
        World<Runners> world = create(rules, viewLag);
        world.advance(lastTick);
        return world;
    }

    private static World<Runners> create(Rules rules, int viewLag) {
        return Worlds.create(Setup.of(rules, 1), setup -> new Runners(), lagging(viewLag));
    }

    private static Actions lagging(int viewLag) {
        return SeededActions.always(SeededActions.action(viewLag, new byte[0]));
    }

    /** Two seats run side by side, and a third actor far off. Seat 0 looks back in every tick. */
    private static class Runners extends Puppets {
        static final int SPEED = 100;
        static final int FAR = 1_000_000;

        int[] seen;
        double moment;

        Runners() {
            super(2, 0, 0, FAR);
        }

        @Override
        void step(Turn turn, int actor) {
            if (actor == 0) {
                try (Rewind rewind = turn.rewind(0)) {
                    seen = Arrays.copyOf(x, x.length);
                    moment = rewind.moment();
                }
            }
            x[actor] += SPEED;
        }

        @Override
        public int maxSpeed(int actor) {
            return SPEED;
        }
    }
}
