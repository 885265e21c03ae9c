package dev.lightcone.internal.play;

import dev.lightcone.Game;
import dev.lightcone.Turn;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.event.Stats;
import dev.lightcone.internal.recovery.Checkpoints;
import dev.lightcone.internal.roster.Self;
import dev.lightcone.internal.strict.Promises;
import dev.lightcone.internal.world.Actions;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.GameFault;
import dev.lightcone.internal.world.World;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The world that this peer steps, and what is recorded of it. While a state is being fetched, there is none. */
public final class LocalState<G extends Game> implements World.Observer {
    /** Hears what becomes of the state. */
    public interface Listener {
        /** The world is new, or has been taken up again. */
        default void onWorld(World<?> world) {}

        /** A tick has settled, and any checkpoint that was due has been taken, though perhaps not hashed. */
        default void onSettled(World<?> world) {}

        /** The newest checkpoint has its hash. The world may have gone on since. */
        default void onCheckpoint(World<?> world) {}

        default void onForgotten() {}
    }

    private final BiFunction<Actions, World.Observer, World<G>> worlds;
    private final Self self;
    private final Actions actions;
    private final Checkpoints checkpoints;
    private final Listener listener;
    private final Recording recording;
    private final Presentation<G> presentation;
    private final Promises promises;
    private final Stats stats;
    private @Nullable World<G> world;
    private @Nullable World<G> shown;
    private long islandMates;

    public LocalState(
            BiFunction<Actions, World.Observer, World<G>> worlds,
            Self self,
            Actions actions,
            Checkpoints checkpoints,
            Listener listener,
            Recording recording,
            Presentation<G> presentation,
            Promises promises,
            Stats stats) {
        this.worlds = worlds;
        this.self = self;
        this.actions = actions;
        this.checkpoints = checkpoints;
        this.listener = listener;
        this.recording = recording;
        this.presentation = presentation;
        this.promises = promises;
        this.stats = stats;
    }

    public @Nullable World<G> world() {
        return world;
    }

    /** Returns the world, or during a restore the one before it. */
    public @Nullable World<G> shown() {
        return shown;
    }

    public boolean isOver() {
        return world != null && world.isOver();
    }

    /** Returns this peer's own frontier; without a seat, the settled tick. */
    public long tick() {
        return shown == null || self.seat() < 0 ? settledTick() : shown.frontier(self.seat());
    }

    public long settledTick() {
        return shown == null ? 0 : shown.settledTick();
    }

    /** Returns the other seats in the last island of this peer's own. */
    public long islandMates() {
        return self.isActing() ? islandMates : 0;
    }

    /** Returns the outcome with the hash of the settled state, if there is a world. */
    public Ending withState(Ending outcome) {
        if (world == null) {
            return outcome;
        }
        Checkpoint last = new Checkpoint();
        last.capture(world);
        return outcome.withState(HexFormat.of().formatHex(last.hash()), new byte[0]);
    }

    /** Creates the world at tick 0. */
    public void begin() {
        World<G> created = worlds.apply(actions, this);
        if (checkpoints.areRegular()) {
            checkpoints.capture(created);
            checkpoints.finishHash();
        }
        show(created);
    }

    /** Creates the world of a resumed match. */
    public void begin(Checkpoint saved) {
        World<G> loaded = load(saved);
        checkpoints.restartFrom(saved);
        show(loaded);
    }

    /** Starts the replay, at the first tick of this peer's part in the match. */
    public void beginRecording(boolean isResumed) {
        if (isResumed) {
            recording.restore(checkpoints.latest());
        } else {
            recording.open();
        }
    }

    /** Loads a checkpoint into a new world. */
    public void restore(Checkpoint checkpoint) {
        goOn(load(checkpoint), checkpoint);
    }

    /** Goes back to a world that was given up. */
    public void resume(World<G> earlier) {
        Checkpoint checkpoint = new Checkpoint();
        checkpoint.capture(earlier);
        goOn(earlier, checkpoint);
    }

    /** Keeps the world for new logs, with which it has much to catch up on. */
    public void keep() {
        presentation.mute();
    }

    /** Gives the world up. It is still shown until there is another. */
    public void forget() {
        world = null;
        checkpoints.clear();
        listener.onForgotten();
    }

    /** Takes a checkpoint of the settled tick, unless there is one, and hashes all of it. */
    public Checkpoint checkpoint(World<?> current) {
        if (checkpoints.latestTick() != current.settledTick()) {
            capture(current);
        }
        finishHash();
        return checkpoints.latest();
    }

    /** Goes on with the hash of a large checkpoint. Called once in each poll. */
    public void hashFor(long elapsedNs) {
        if (checkpoints.hashFor(elapsedNs)) {
            onHashed();
        }
    }

    @Override
    public void onStep(Game game, Turn turn) {
        presentation.onStep(game, turn);
    }

    @Override
    public void onBirth(Game game, int actor, long tick) {
        presentation.onBirth(game, actor, tick);
    }

    @Override
    public void onIsland(long tick, long seats) {
        if (self.isActing() && (seats & self.asSet()) != 0) {
            islandMates = seats & ~self.asSet();
            stats.onStep(islandMates != 0);
        }
    }

    @Override
    public void onEffect(long tick, Object effect) {
        presentation.onEffect(tick, effect);
    }

    @Override
    public void onSettled(long ticks) {
        recording.tick(ticks - 1, actions);
        if (checkpoints.isDue(ticks)) {
            capture(Objects.requireNonNull(world));
            hashFor(0);
        }
        promises.onSettled(Objects.requireNonNull(world));
        listener.onSettled(world);
    }

    @Override
    public void onStray(GameFault fault) {
        promises.onStray(fault);
    }

    private void capture(World<?> current) {
        finishHash();
        checkpoints.capture(current);
    }

    private void finishHash() {
        if (checkpoints.finishHash()) {
            onHashed();
        }
    }

    private void onHashed() {
        recording.checkpoint(checkpoints.latest());
        listener.onCheckpoint(Objects.requireNonNull(world));
    }

    private World<G> load(Checkpoint checkpoint) {
        World<G> restored = worlds.apply(actions, this);
        try {
            checkpoint.restore(restored);
        } catch (IOException e) {
            // Most peers or a checksum vouched for these bytes, so it is the game that can't read what it wrote.
            throw new GameFault(checkpoint.tick(), GameFault.NO_ACTOR, "load", e);
        }
        return restored;
    }

    private void goOn(World<G> current, Checkpoint checkpoint) {
        checkpoints.restartFrom(checkpoint);
        show(current);
        recording.restore(checkpoint);
        presentation.mute();
        stats.onRestore();
    }

    private void show(World<G> current) {
        world = current;
        shown = current;
        presentation.onWorld(current);
        promises.onWorld(current);
        listener.onWorld(current);
    }
}
