package dev.lightcone.internal.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.internal.Limits;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class CheckpointTest {
    private static final Setup SETUP =
            Swarm.setup(Rules.realTime("swarm/1", 10).withHorizon(Duration.ofSeconds(5)), 1, 4, 500);

    private final SeededActions actions = new SeededActions(1);

    @Test
    void theHashIsTheSha256OfTheState() throws Exception {
        World<Swarm> world = Worlds.played(SETUP, Swarm::new, actions, 70);

        assertThat(Worlds.checkpoint(world).hash())
                .isEqualTo(MessageDigest.getInstance("SHA-256").digest(Worlds.state(world)));
    }

    @Test
    void aStateCutAnywhereOrTooLongOrOfAnotherTickIsRefused() {
        byte[] state = Worlds.state(Worlds.played(SETUP, Swarm::new, actions, 20));

        for (int length = 0; length < state.length; length++) {
            assertRefused(Checkpoint.of(20, Arrays.copyOf(state, length)), "cut short");
        }
        assertRefused(Checkpoint.of(20, Arrays.copyOf(state, state.length + 3)), "left 3 bytes");
        assertRefused(Checkpoint.of(21, state), "of tick 20, not 21");
    }

    @Test
    void anEndedMatchStaysEnded() throws IOException {
        World<Tally> restored = Worlds.create(SETUP, setup -> new Tally(), actions);
        Tally ending = new Tally() {
            @Override
            public void step(Turn turn) {
                turn.end(ByteBuffer.wrap(new byte[] {9}));
            }
        };

        Worlds.checkpoint(Worlds.played(SETUP, setup -> ending, actions, 5)).restore(restored);

        assertThat(restored.advance(10)).isZero();
        assertThat(restored.result()).containsExactly(9);
    }

    @Test
    void ticksBeyondTheRangeOfAnIntDontWrap() throws IOException {
        long tick = (1L << 32) - 40;
        byte[] state = Worlds.state(Worlds.played(SETUP, Swarm::new, actions, 70));
        ByteBuffer.wrap(state).putLong(0, tick);
        World<Swarm> world = Worlds.create(SETUP, Swarm::new, actions);
        Checkpoint.of(tick, state).restore(world);

        world.advance(tick + 199);

        assertThat(world.settledTick()).isEqualTo(tick + 200);
    }

    @Test
    void aLoadThatAsksForAbsurdMemoryIsRefused() {
        Checkpoint checkpoint = Worlds.checkpoint(Worlds.create(SETUP, setup -> new Tally(), actions));
        Tally greedy = new Tally() {
            @Override
            public void load(DataInput in) throws IOException {
                in.readFully(new byte[Integer.MAX_VALUE]);
            }
        };

        assertThatIOException().isThrownBy(() -> checkpoint.restore(Worlds.create(SETUP, setup -> greedy, actions)));
    }

    @Test
    void aSaveBeyondTheLimitIsAFault() {
        Tally huge = new Tally() {
            @Override
            public void save(DataOutput out) throws IOException {
                out.write(new byte[Limits.STATE_BYTES]);
            }
        };

        assertThatThrownBy(() -> Worlds.checkpoint(Worlds.create(SETUP, setup -> huge, actions)))
                .isInstanceOf(GameFault.class)
                .hasMessageContaining("up to " + Limits.STATE_BYTES + " bytes");
    }

    private void assertRefused(Checkpoint checkpoint, String reason) {
        assertThatIOException()
                .isThrownBy(() -> checkpoint.restore(Worlds.create(SETUP, Swarm::new, actions)))
                .withMessageContaining(reason);
    }
}
