package dev.lightcone.internal.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Game;
import dev.lightcone.Turn;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.World;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class CheckpointsTest {
    private static final int INTERVAL = 50;

    private final Fixture fixture = new Fixture(Fixture.rules(4).withCheckpointInterval(Duration.ofSeconds(1)));
    private final FixturePeer peer = fixture.peer(0);
    private final World<?> world = peer.world(0, 5, 10, 15);
    private final Checkpoints checkpoints = new Checkpoints(fixture.rules);

    @Test
    void hashesOutliveTheirStates() {
        Hash first = new Hash(capture().hash());
        captureMore(4);

        assertThat(checkpoints.stateAt(0)).isNull();
        assertThat(checkpoints.hashAt(0)).isEqualTo(first.bytes());
        assertThat(checkpoints.stateAt(3L * INTERVAL).tick()).isEqualTo(3L * INTERVAL);
        assertThat(checkpoints.hashAt(1)).isNull();
    }

    @Test
    void aCheckpointIsAgreedOnceMostSeatsConfirmItAndIsThenNeverOverwritten() {
        Hash first = new Hash(capture().hash());
        checkpoints.confirm(0, 1, peer.members);
        assertThat(checkpoints.agreed()).isNull();

        checkpoints.confirm(0, 2, peer.members);
        captureMore(4);
        checkpoints.clear();
        captureMore(1);
        assertThat(checkpoints.agreed().hash()).isEqualTo(first.bytes());
    }

    @Test
    void aLateConfirmationDoesNotTakeTheAgreedCheckpointBack() {
        capture();
        captureMore(1);
        for (long tick : new long[] {INTERVAL, 0}) {
            checkpoints.confirm(tick, 1, peer.members);
            checkpoints.confirm(tick, 2, peer.members);
        }

        assertThat(checkpoints.agreed().tick()).isEqualTo(INTERVAL);
    }

    @Test
    void afterARestoreOldHashesAreGoneAndCheckpointsFallOnEveryonesTicks() {
        capture();
        checkpoints.restartFrom(Checkpoint.of(70, new byte[1]));

        assertThat(checkpoints.hashAt(0)).isNull();
        assertThat(LongStream.range(70, 130).filter(checkpoints::isDue)).containsExactly(100L);
    }

    @Test
    void aLargeStateIsHashedOverSeveralPollsUnlessSomebodyAsksSooner() throws IOException {
        World<?> large = new World<>(fixture.setup, setup -> new Blank(1 << 20), peer.logs, World.Observer.NONE, null);
        ByteArrayOutputStream state = new ByteArrayOutputStream();
        large.save(new DataOutputStream(state));
        byte[] expected = Hash.of(state.toByteArray()).bytes();

        checkpoints.capture(large);
        assertThat(checkpoints.hashFor(Timings.HASHING_NS / 2)).isFalse();
        assertThat(checkpoints.hashedTick()).isEqualTo(-1);
        assertThat(checkpoints.hashFor(Timings.HASHING_NS * 2 / 3)).isTrue();
        assertThat(checkpoints.hashedTick()).isZero();
        assertThat(checkpoints.hashAt(0)).isEqualTo(expected);

        checkpoints.clear();
        checkpoints.capture(large);
        checkpoints.hashFor(Timings.HASHING_NS / 3);
        assertThat(checkpoints.hashAt(0)).isEqualTo(expected);
    }

    private record Blank(int bytes) implements Game {
        @Override
        public void step(Turn turn) {}

        @Override
        public void save(DataOutput out) throws IOException {
            out.write(new byte[bytes]);
        }

        @Override
        public void load(DataInput in) throws IOException {
            in.skipBytes(bytes);
        }
    }

    private Checkpoint capture() {
        checkpoints.capture(world);
        checkpoints.finishHash();
        return checkpoints.latest();
    }

    private void captureMore(int count) {
        for (int i = 0; i < count; i++) {
            IntStream.range(0, 4).forEach(seat -> fixture.peer(seat).play(INTERVAL));
            peer.copyLogs(1, 2, 3);
            world.advance(world.settledTick() + INTERVAL - 1);
            capture();
        }
    }
}
