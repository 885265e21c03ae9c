package dev.lightcone.internal.play;

import dev.lightcone.Game;
import dev.lightcone.Turn;
import dev.lightcone.internal.event.Stats;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.recovery.Audit;
import dev.lightcone.internal.recovery.Checkpoints;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.strict.Promises;
import dev.lightcone.internal.world.Actions;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.GameFault;
import dev.lightcone.internal.world.World;
import java.io.IOException;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The world that this peer steps, and what is recorded of it. While a state is being fetched, there is none. */
public final class LocalState<G extends Game> implements World.Observer {
    private final BiFunction<Actions, World.Observer, World<G>> worlds;
    private final Members members;
    private final Logs logs;
    private final Checkpoints checkpoints;
    private final Audit audit;
    private final Recording recording;
    private final Presentation<G> presentation;
    private final Promises promises;
    private final Stats stats;
    private @Nullable World<G> world;
    private @Nullable World<G> shown;
    private long islandMates;

    public LocalState(
            BiFunction<Actions, World.Observer, World<G>> worlds,
            Members members,
            Logs logs,
            Checkpoints checkpoints,
            Audit audit,
            Recording recording,
            Presentation<G> presentation,
            Promises promises,
            Stats stats) {
        this.worlds = worlds;
        this.members = members;
        this.logs = logs;
        this.checkpoints = checkpoints;
        this.audit = audit;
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

    /** Returns this peer's own frontier, as far as it has one. */
    public long tick() {
        return shown == null || members.seat() < 0 ? 0 : shown.frontier(members.seat());
    }

    public long settledTick() {
        return shown == null ? 0 : shown.settledTick();
    }

    /** Returns the other seats in the last island of this peer's own. */
    public long islandMates() {
        return members.isActing() ? islandMates : 0;
    }

    /** Creates the world at tick 0. */
    public void begin() {
        World<G> created = show(worlds.apply(logs, this));
        if (checkpoints.areRegular()) {
            checkpoints.capture(created);
        }
    }

    /** Creates the world of a resumed match. */
    public void begin(Checkpoint saved) {
        show(load(saved));
        checkpoints.restartFrom(saved);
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
        audit.reset();
    }

    /** Takes a checkpoint of the settled tick, unless there is one. */
    public Checkpoint checkpoint(World<?> current) {
        if (checkpoints.latestTick() != current.settledTick()) {
            recording.checkpoint(checkpoints.capture(current));
            audit.onCheckpoint(current);
        }
        return checkpoints.latest();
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
        if (members.isActing() && (seats & members.self()) != 0) {
            islandMates = seats & ~members.self();
            stats.onStep(islandMates != 0);
        }
    }

    @Override
    public void onEffect(long tick, Object effect) {
        presentation.onEffect(tick, effect);
    }

    @Override
    public void onSettled(long ticks) {
        recording.tick(ticks - 1, logs);
        if (checkpoints.isDue(ticks)) {
            checkpoint(Objects.requireNonNull(world));
        }
        promises.onSettled(Objects.requireNonNull(world));
    }

    @Override
    public void onStray(GameFault fault) {
        promises.onStray(fault);
    }

    private World<G> load(Checkpoint checkpoint) {
        World<G> restored = worlds.apply(logs, this);
        try {
            checkpoint.restore(restored);
        } catch (IOException e) {
            // Most peers or a checksum vouched for these bytes, so it is the game that can't read what it wrote.
            throw new GameFault(checkpoint.tick(), GameFault.NO_ACTOR, "load", e);
        }
        return restored;
    }

    private void goOn(World<G> current, Checkpoint checkpoint) {
        show(current);
        checkpoints.restartFrom(checkpoint);
        recording.restore(checkpoint);
        presentation.mute();
        stats.onRestore();
    }

    private World<G> show(World<G> current) {
        world = current;
        shown = current;
        presentation.onWorld(current);
        promises.onWorld(current);
        return current;
    }
}
