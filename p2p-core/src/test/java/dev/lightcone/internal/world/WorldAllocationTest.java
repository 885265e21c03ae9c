package dev.lightcone.internal.world;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.internal.replay.Recorder;
import dev.lightcone.math.RandomStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class WorldAllocationTest {
    private static final int TICKS = 2000;
    private static final Setup SETUP =
            Swarm.setup(Rules.realTime("swarm/1", 30).withSeats(8).withHorizon(Duration.ofSeconds(1)), 1, 20, 1500);

    @Test
    void aPlainGameAllocatesNothingPerTick() throws IOException {
        assertThat(bytesPerTick(setup -> new Tally())).isZero();
    }

    @Test
    void aSpatialGameAllocatesNothingPerTick() throws IOException {
        assertThat(bytesPerTick(Swarm::new)).isZero();
    }

    /** Rounds down, which forgives a buffer that still grows now and then, but not one object in ten ticks. */
    private static <G extends Game> long bytesPerTick(GameFactory<G> factory) throws IOException {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Actions actions = SeededActions.always(SeededActions.action(700, new byte[8], new byte[3]));
        World<G> world = new World<>(SETUP, factory, actions, World.Observer.NONE, new RandomStream(1));
        Recorder recorder = new Recorder(OutputStream.nullOutputStream(), SETUP);
        Checkpoint checkpoint = new Checkpoint();
        int[] staleness = new int[8];
        int[] forecast = new int[8];
        long before = 0;
        for (int tick = 0; tick < 2 * TICKS; tick++) {
            if (tick == TICKS) {
                before = threads.getCurrentThreadAllocatedBytes();
            }
            world.advance(tick);
            world.seatsInReach(0, tick + 5);
            world.ticksUntilReach(0, tick, staleness, 100, forecast);
            recorder.tick(tick, actions);
            if (tick % 30 == 0) {
                checkpoint.capture(world);
                recorder.checkpoint(checkpoint.tick(), checkpoint.hash());
            }
        }
        return (threads.getCurrentThreadAllocatedBytes() - before) / TICKS;
    }
}
