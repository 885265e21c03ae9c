package dev.lightcone.replay;

import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.Turn.Presence;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.replay.Recorder;
import dev.lightcone.internal.world.Actions;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.SeededActions;
import dev.lightcone.internal.world.Swarm;
import dev.lightcone.internal.world.World;
import dev.lightcone.internal.world.Worlds;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Records a swarm the way that a peer or a referee does. */
public final class Recording {
    public static final String GAME_ID = "swarm/1";
    public static final Setup SETUP =
            Swarm.setup(Rules.realTime(GAME_ID, 10).withSeats(3).withHorizon(Duration.ofSeconds(2)), 7, 2, 300);
    public static final Actions ACTIONS = new SeededActions(1);
    public static final Profile LATE = Profile.named("Zoë").withTeam(2).withData(ByteBuffer.wrap(new byte[] {7, 8}));

    /** {@link #ACTIONS}, with every kind of absence in turn, and with {@link #LATE} in seat 2 from tick 5. */
    public static final Actions EVENTFUL = new Actions() {
        private final List<Presence> kinds = List.of(Presence.FREE, Presence.ABSENT, Presence.LEFT, Presence.EVICTED);

        @Override
        public boolean isKnown(int seat, long tick) {
            return ACTIONS.isKnown(seat, tick);
        }

        @Override
        public boolean read(int seat, long tick, DirectBuffer view) {
            return ACTIONS.read(seat, tick, view);
        }

        @Override
        public Presence absence(int seat, long tick) {
            return kinds.get((int) (seat + tick / 50) % kinds.size());
        }

        @Override
        public @Nullable Profile profile(int seat, long tick) {
            return seat == 2 && tick >= 5 ? LATE : null;
        }
    };

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final Recorder recorder = Recorder.forSigning(bytes, SETUP);
    private Checkpoint state = stateAt(0);

    public Recording() throws IOException {}

    /** Returns the state that {@link #ACTIONS} lead to. */
    public static Checkpoint stateAt(long tick) {
        return Worlds.checkpoint(Worlds.played(SETUP, Swarm::new, ACTIONS, tick));
    }

    public Recording playTo(long endTick) throws IOException {
        return playTo(endTick, ACTIONS);
    }

    public Recording playTo(long endTick, Actions actions) throws IOException {
        World<Swarm> world = Worlds.create(SETUP, Swarm::new, actions);
        state.restore(world);
        for (long tick = state.tick(); tick < endTick; tick++) {
            world.advance(tick);
            recorder.tick(tick, actions);
            if ((tick + 1) % 10 == 0) {
                recorder.checkpoint(tick + 1, Worlds.checkpoint(world).hash());
            }
        }
        state = Worlds.checkpoint(world);
        return this;
    }

    public Recording restore(long tick) throws IOException {
        state = stateAt(tick);
        recorder.restore(state);
        return this;
    }

    public Recording verdict(int seat, long tick, boolean isPresent, String reason) throws IOException {
        recorder.verdict(seat, tick, isPresent, reason);
        return this;
    }

    public Recording owner(int seat, long tick, PeerKey key) throws IOException {
        recorder.owner(seat, tick, key);
        return this;
    }

    public Recording hash(long tick, byte[] hash) throws IOException {
        recorder.checkpoint(tick, hash);
        return this;
    }

    public Recording sign(Signer signer) throws IOException {
        recorder.sign(signer);
        return this;
    }

    /** Returns the file as a crash would leave it now. */
    public byte[] cut() {
        return bytes.toByteArray();
    }

    public byte[] endAt(long tick) throws IOException {
        recorder.end(tick, stateAt(tick).hash());
        return bytes.toByteArray();
    }

    public byte[] endAt(long tick, Signer signer) throws IOException {
        recorder.end(tick, stateAt(tick).hash(), signer);
        return bytes.toByteArray();
    }

    public int length() {
        return bytes.size();
    }

    public byte[] end() throws IOException {
        recorder.end(state.tick(), state.hash());
        return bytes.toByteArray();
    }
}
