package dev.lightcone.internal.peer;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.MatchEvent;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.log.Author;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.recovery.Audit;
import dev.lightcone.internal.recovery.Checkpoints;
import dev.lightcone.internal.verdict.Assembly;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.World;
import dev.lightcone.math.RandomStream;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The state that this peer plays on: the logs, the world built from them, and its own stint. A peer has none of them
 * while it looks for a sponsor, the logs alone while a checkpoint travels, and no stint while it is absent.
 */
final class Stage<G extends Game> implements World.Observer {
    private final Surroundings surroundings;
    private final Assembly assembly;
    private final Setup setup;
    private final GameFactory<G> factory;
    private final Checkpoints checkpoints;
    private final Audit audit;
    private final Recording recording;
    private @Nullable Logs logs;
    private @Nullable World<G> world;
    private @Nullable World<G> shown;
    private @Nullable Author author;
    private long restoringTick;
    private long islandMates;
    private long effectsFrom;
    private long effectsUntil;

    Stage(
            Surroundings surroundings,
            Assembly assembly,
            Setup setup,
            GameFactory<G> factory,
            Checkpoints checkpoints,
            Audit audit,
            Recording recording) {
        this.surroundings = surroundings;
        this.assembly = assembly;
        this.setup = setup;
        this.factory = factory;
        this.checkpoints = checkpoints;
        this.audit = audit;
        this.recording = recording;
    }

    @Nullable
    Logs logs() {
        return logs;
    }

    @Nullable
    World<G> world() {
        return world;
    }

    /** Returns the world, or during a restore the one before it. */
    @Nullable
    World<G> shown() {
        return shown;
    }

    @Nullable
    Author author() {
        return author;
    }

    boolean isOver() {
        return world != null && world.isOver();
    }

    /** Returns the first tick of the seat's actor that can still change. */
    long frontier(int seat) {
        return world == null ? restoringTick : world.frontier(seat);
    }

    /** Returns this peer's own frontier, as far as it has one. */
    long tick() {
        return shown == null || assembly.seat() < 0 ? 0 : shown.frontier(assembly.seat());
    }

    long settledTick() {
        return shown == null ? 0 : shown.settledTick();
    }

    /** Returns the other seats in the last island of this peer's own. */
    long islandMates() {
        return islandMates;
    }

    /** Sets the stage for tick 0. */
    void begin() {
        Logs first = new Logs(setup.rules(), assembly.signer(), 0);
        for (long s = assembly.present(); s != 0; s &= s - 1) {
            first.admit(assembly.history().roster().stint(Seats.first(s)));
        }
        follow(first, 0);
        World<G> created = create(first);
        show(created);
        if (checkpoints.areRegular()) {
            checkpoints.capture(created);
        }
        takeStint();
    }

    /** Takes the logs of a briefing. */
    void follow(Logs briefed, long checkpointTick) {
        logs = briefed;
        restoringTick = checkpointTick;
        trim();
    }

    /** Loads the checkpoint from which the logs go on. */
    void restore(Checkpoint checkpoint) throws IOException {
        World<G> restored = create(Objects.requireNonNull(logs));
        checkpoint.restore(restored);
        show(restored);
        checkpoints.restartFrom(checkpoint);
        recording.restore(checkpoint);
        effectsFrom = Math.max(effectsFrom, effectsUntil);
        surroundings.stats().onRestore();
        surroundings.events().add(MatchEvent.Type.RESTORED, assembly.seat(), checkpoint.tick(), "");
    }

    /** Gives up the state, and with it any stint. */
    void forget() {
        dropStint();
        logs = null;
        world = null;
        checkpoints.clear();
        audit.reset();
    }

    void takeStint() {
        boolean isTurnBased = setup.rules().thinkTime().isPresent();
        author = new Author(
                Objects.requireNonNull(logs),
                assembly.seat(),
                surroundings.controls(),
                isTurnBased,
                surroundings.environment().entropy());
        assembly.setActing(true);
    }

    void dropStint() {
        author = null;
        islandMates = 0;
        assembly.setActing(false);
    }

    /** Keeps the effects of a catch-up from the listener. */
    void muteBefore(long tick) {
        effectsFrom = Math.max(effectsFrom, tick);
    }

    /** Takes a checkpoint of the settled tick, unless there is one. */
    Checkpoint checkpoint(World<G> current) {
        if (checkpoints.latestTick() != current.settledTick()) {
            recording.checkpoint(checkpoints.capture(current));
            audit.onCheckpoint(current);
        }
        return checkpoints.latest();
    }

    /** Moves the window of ticks that is kept. */
    void trim() {
        if (logs == null) {
            return;
        }
        Rules rules = setup.rules();
        long settledTick = world == null ? restoringTick : world.settledTick();
        // An absent peer buffers all that is played while a large checkpoint travels.
        long absentTicks = author == null ? 600L * rules.tickRate() : 0;
        logs.bufferUpTo(settledTick + 4L * rules.horizonTicks() + 2L * rules.tickRate() + absentTicks);
        if (world != null) {
            logs.trim(settledTick, checkpoints.oldestNeededTick(settledTick));
        }
    }

    @Override
    public void onIsland(long tick, long seats) {
        if (author != null && (seats & assembly.self()) != 0) {
            islandMates = seats & ~assembly.self();
            surroundings.stats().onStep(islandMates != 0);
        }
    }

    @Override
    public void onEffect(long tick, Object effect) {
        if (tick >= effectsFrom) {
            effectsUntil = Math.max(effectsUntil, tick + 1);
            surroundings.events().addEffect(tick, effect);
        }
    }

    @Override
    public void onSettled(long ticks) {
        recording.tick(ticks - 1, Objects.requireNonNull(logs));
        if (checkpoints.isDue(ticks)) {
            checkpoint(Objects.requireNonNull(world));
        }
    }

    private World<G> create(Logs actions) {
        Environment environment = surroundings.environment();
        RandomStream shuffle = environment.shuffleSteps()
                ? new RandomStream(environment.entropy().nextLong())
                : null;
        return new World<>(setup, factory, actions, this, shuffle);
    }

    private void show(World<G> current) {
        world = current;
        shown = current;
    }
}
