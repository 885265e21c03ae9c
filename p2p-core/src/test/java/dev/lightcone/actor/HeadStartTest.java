package dev.lightcone.actor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.WorldTurn;
import dev.lightcone.internal.world.SeededActions;
import dev.lightcone.internal.world.World;
import dev.lightcone.internal.world.Worlds;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When the islands have run ahead, many ticks settle at once, and the world's spawns in them must wait their turn. */
class HeadStartTest {
    /** Spawns so far from everyone that no cone holds the newcomer back. */
    private static final class Outposts extends Stage {
        Outposts(Setup setup) {
            super(setup, (self, turn) -> {});
        }

        @Override
        protected void stepGlobal(WorldTurn turn) {
            Puppet puppet = turn.tick() % 16 == 2 ? spawn(Puppet.class) : null;
            if (puppet != null) {
                put(puppet, 100_000 * (int) turn.tick());
            }
        }
    }

    /** The agenda's ring is tightest at a horizon just below a power of two. */
    @ParameterizedTest
    @ValueSource(ints = {20, 31, 63})
    void aHeadStartOfAnyLengthEndsInTheSameState(int horizonTicks) {
        Setup setup = Setup.of(Rules.realTime("stage/1", horizonTicks).withHorizon(Duration.ofSeconds(1)), 1);
        World<Outposts> level = Worlds.create(setup, Outposts::new, new SeededActions(1));
        for (int dueTick = 0; dueTick < horizonTicks; dueTick++) {
            level.advance(dueTick);
            World<Outposts> ahead = Worlds.create(setup, Outposts::new, new SeededActions(1));

            ahead.advanceIslands(dueTick);
            ahead.advance(dueTick);

            assertThat(ahead.settledTick()).isEqualTo(dueTick + 1);
            for (int actor = 0; actor < level.actors(); actor++) {
                assertThat(ahead.frontier(actor))
                        .as("actor %d after tick %d", actor, dueTick)
                        .isEqualTo(level.frontier(actor));
            }
            assertThat(ahead.game().dump()).isEqualTo(level.game().dump());
            assertThat(Worlds.hash(ahead)).isEqualTo(Worlds.hash(level));
        }
    }
}
