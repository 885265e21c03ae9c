package dev.lightcone.internal.replay;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.internal.replay.Keyframes.Keyframe;
import dev.lightcone.internal.replay.Timeline.Stretch;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.World;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Steps a world along a recording, and checks each recorded hash that it passes.
 *
 * @param <G> the game
 */
public final class Playback<G extends Game> {
    private final ReplayFile file;
    private final Timeline timeline;
    private final GameFactory<G> factory;
    private final ActionRow row;
    private final EffectTap tap = new EffectTap();
    private final Keyframes keyframes = new Keyframes();
    private final Checkpoint scratch = new Checkpoint();
    private Stretch stretch;
    private World<G> world;

    public Playback(ReplayFile file, Timeline timeline, GameFactory<G> factory) throws IOException {
        this.file = file;
        this.timeline = timeline;
        this.factory = factory;
        row = new ActionRow(timeline.setup().seats());
        stretch = timeline.stretchAt(timeline.firstTick());
        world = enterStretch();
    }

    public World<G> world() {
        return world;
    }

    /** Returns the hash of the present state, valid until the next call of any method. */
    public byte[] hash() {
        scratch.capture(world);
        return scratch.hash();
    }

    /** Plays one tick, or crosses a gap to the next restored state. Returns false at the end. */
    public boolean step(@Nullable Consumer<Object> effects) throws IOException {
        long tick = world.settledTick();
        if (tick < stretch.endTick()) {
            playTick(tick, effects);
        }
        Stretch next = world.settledTick() == stretch.endTick() ? timeline.after(stretch) : null;
        if (next != null && (next.firstTick() == world.settledTick() || tick == world.settledTick())) {
            stretch = next;
            world = enterStretch();
        }
        return world.settledTick() != tick;
    }

    /** Goes to a tick within the timeline, or to the end of the gap that it lies in. */
    public void seek(long tick) throws IOException {
        Stretch target = timeline.stretchAt(tick);
        boolean isAhead = target.equals(stretch) && tick >= world.settledTick();
        Keyframe keyframe = keyframes.latestUpTo(tick);
        stretch = target;
        if (keyframe != null && keyframe.state().tick() > (isAhead ? world.settledTick() : target.firstTick())) {
            world = restore(keyframe.state());
            row.setAll(keyframe.actions());
            file.frames().seek(keyframe.offset());
        } else if (!isAhead) {
            world = enterStretch();
        }
        while (world.settledTick() < Math.min(tick, timeline.endTick())) {
            step(null);
        }
    }

    private World<G> enterStretch() throws IOException {
        row.clear();
        file.frames().seek(stretch.offset());
        if (!stretch.isRestored()) {
            return checked(new World<>(timeline.setup(), factory, row, tap, null));
        }
        nextRecord();
        return checked(restore(file.records().restore()));
    }

    private World<G> restore(Checkpoint state) throws IOException {
        World<G> restored = new World<>(timeline.setup(), factory, row, tap, null);
        state.restore(restored);
        return restored;
    }

    private void playTick(long tick, @Nullable Consumer<Object> effects) throws IOException {
        do {
            nextRecord();
            if (file.frames().type() == RecordType.SEAT) {
                file.records().applySeat(row);
            }
        } while (file.frames().type() != RecordType.TICK);
        file.records().applyTick(row);
        tap.effects = effects;
        if (world.advance(tick) == 0) {
            if (!timeline.endWithGameAt(tick)) {
                throw new IOException("the game ended after " + tick + " ticks, but the recording goes on" + advice());
            }
            stretch = timeline.stretchAt(tick);
            return;
        }
        // At a seam, the hash and the state are those of the stretch that starts there.
        if (timeline.stretchAt(tick + 1).equals(stretch)) {
            checked(world);
            keep(tick + 1);
        }
    }

    private void keep(long tick) {
        if (keyframes.isWanted(tick)) {
            Checkpoint state = new Checkpoint();
            state.capture(world);
            ActionRow actions = new ActionRow(row.seats());
            actions.setAll(row);
            keyframes.add(new Keyframe(state, actions, file.frames().nextOffset()));
        }
    }

    private World<G> checked(World<G> candidate) throws IOException {
        byte[] recorded = timeline.hashAt(candidate.settledTick());
        if (recorded != null) {
            scratch.capture(candidate);
            if (!Arrays.equals(recorded, scratch.hash())) {
                throw new IOException(
                        "the state at tick " + candidate.settledTick() + " differs from the recorded one" + advice());
            }
        }
        return candidate;
    }

    private String advice() {
        Stretch next = timeline.after(stretch);
        return "; the game has changed since, or isn't deterministic"
                + (next == null ? "" : ", or the recording peer was out of sync until tick " + next.firstTick());
    }

    private void nextRecord() throws IOException {
        if (!file.frames().next()) {
            throw new IOException("it changed while it was being read");
        }
    }

    private static final class EffectTap implements World.Observer {
        private @Nullable Consumer<Object> effects;

        @Override
        public void onIsland(long tick, long seats) {}

        @Override
        public void onEffect(long tick, Object effect) {
            if (effects != null) {
                effects.accept(effect);
            }
        }

        @Override
        public void onSettled(long ticks) {}
    }
}
