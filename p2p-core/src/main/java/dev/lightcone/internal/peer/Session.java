package dev.lightcone.internal.peer;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Outcome;
import dev.lightcone.Profile;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.event.Counters;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.lobby.Sheet;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.pace.MatchClock;
import dev.lightcone.internal.recovery.Audit;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Time;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.World;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * The duty cycle of a match whose seed is drawn. Each poll plays and sends; the rest is upkeep, which runs seldom while
 * all is calm and often while something is wrong.
 */
final class Session<G extends Game> {
    private static final long CALM_UPKEEP_NS = 100 * Time.MS;
    private static final long BUSY_UPKEEP_NS = 4 * Time.MS;
    private static final long LINKING_PATIENCE_NS = 3 * Time.SECOND;

    final Parts<G> parts;
    final Reception<G> reception;
    private final Time time;
    private final long createdNs;
    private long upkeepNs = Time.NEVER;
    private long flushedNs;
    private boolean isBusy = true;
    private boolean slips;
    private @Nullable Finale finale;
    private @Nullable Ending ending;

    Session(Surroundings surroundings, Sheet sheet, GameFactory<G> factory, Profile profile) {
        parts = new Parts<>(surroundings, sheet, factory, profile);
        reception = new Reception<>(parts);
        time = surroundings.time();
        createdNs = time.nowNs();
        if (sheet.phase() == LobbyPhase.LOAD) {
            parts.stage.begin();
        }
    }

    /** Returns whether the lobby is over for this peer. */
    boolean isUnderWay() {
        return parts.timing.clock().isRunning() || parts.sheet.phase() == LobbyPhase.RUNNING;
    }

    /** Returns whether the links are measured well enough to choose the first input delay. */
    boolean isLinked() {
        return time.since(createdNs) > LINKING_PATIENCE_NS
                || Arrays.stream(parts.assembly.remotes().all())
                        .allMatch(remote -> remote.seat() < 0 || remote.meter().samples() >= 8);
    }

    /** Starts the clock, early enough for the others to hear of it and to bind tick 0 in time. */
    void start() {
        parts.timing.clock().start(-2 * parts.assembly.roundTripNs() - 100 * Time.MS);
        parts.sender.onVerdict();
        isBusy = true;
    }

    /** Returns the outcome, once there is one. */
    @Nullable
    Ending ending() {
        return ending;
    }

    int poll() {
        MatchClock clock = parts.timing.clock();
        clock.advance(slips && parts.player.isStalled());
        parts.timing.pauses().update();
        if (finale != null && !parts.stage.isOver()) {
            finale = null; // A verdict has cost this peer its state.
        }
        if (time.since(upkeepNs)
                >= (isBusy || reception.isStirred() || parts.player.isStalled() ? BUSY_UPKEEP_NS : CALM_UPKEEP_NS)) {
            upkeepNs = time.nowNs();
            reception.settle();
            isBusy = upkeep();
        }

        int work = 0;
        World<G> world = parts.stage.world();
        Logs logs = parts.stage.logs();
        if (world != null && logs != null && clock.isRunning()) {
            work = parts.player.play(world, logs, parts.stage.author());
            if (world.isOver() && finale == null) {
                finale = new Finale(parts.assembly, parts.checkpoints, parts.stage.checkpoint(world), world.result());
                isBusy = true;
            }
        }
        return work + parts.sender.send();
    }

    /** Returns the outcome of closing the match now. */
    Ending leave() {
        World<G> world = parts.stage.world();
        if (finale != null) {
            return finale.ending();
        }
        Ending left =
                Ending.of(Outcome.Kind.LEFT, "left the match at tick " + parts.stage.tick(), parts.stage.settledTick());
        return world == null ? left : withState(left, world);
    }

    void sendLast(Remote remote, Message goodbye) {
        parts.sender.sendLast(remote, goodbye);
    }

    void close(Outcome outcome) {
        Logs logs = parts.stage.logs();
        if (outcome.kind() == Outcome.Kind.GAME_FAULT && logs != null) {
            parts.recording.closeAfterFault(outcome.ticks(), logs);
        }
        parts.recording.close(outcome);
    }

    /** Returns whether anything calls for another round soon. */
    private boolean upkeep() {
        parts.assembly.listen();
        World<G> loaded = isUnderWay() ? null : parts.stage.world();
        if (loaded != null) {
            parts.timing.delay().survey(loaded); // Or the first delay would allow for far seats too.
        }
        parts.timing.needs().update(parts.timing.delay().near());
        if (!parts.timing.isTurnBased() || !parts.timing.clock().isRunning()) {
            parts.timing.clock().synchronize();
        }
        if (!isUnderWay()) {
            return true;
        }
        if (!parts.delegate.hasStarted() && parts.assembly.isActing()) {
            parts.delegate.beginStint(0);
        }

        parts.blame.update();
        parts.announcer.update();
        boolean isTroubled = parts.council.poll(!parts.stage.isOver());
        isTroubled |= (parts.blame.lacking() | parts.blame.suspects() | parts.blame.watched()) != 0;
        Logs logs = parts.stage.logs();
        if (logs != null) {
            isTroubled |= tendLogs(logs);
        }
        World<G> world = parts.stage.world();
        logs = parts.stage.logs();
        if (world != null && logs != null) {
            tendWorld(world, logs);
        } else {
            parts.homecoming.fetchState();
        }
        parts.sponsor.poll();
        if (time.since(flushedNs) > Time.SECOND) {
            flushedNs = time.nowNs();
            parts.recording.flush();
        }
        if (ending == null) {
            ending = parts.homecoming.deadEnd();
        }
        return isTroubled || !parts.assembly.isActing() || parts.audit.isDisputing() || finale != null;
    }

    private boolean tendLogs(Logs logs) {
        parts.stage.trim();
        parts.witnesses.poll(logs);
        if (!parts.enforcer.checkTails(logs) || (!parts.stage.isOver() && parts.homecoming.isStuck(logs))) {
            parts.delegate.forget();
            return true;
        }
        return parts.forwarder.update(
                logs, parts.player.blockers() | parts.player.awaited(), parts.blame.watched(), parts.council.holders());
    }

    private void tendWorld(World<G> world, Logs logs) {
        if (!world.isSpatial()
                || parts.timing.isTurnBased()
                || parts.timing.clock().isHolding()) {
            parts.timing.delay().survey(world); // Otherwise each tick does.
        }
        parts.announcer.setTicket(parts.homecoming.ticket(world, logs));
        slips = !parts.timing.isTurnBased() && areAllStalled(world);

        Audit.Ruling ruling = parts.audit.poll(logs, parts.blame.convicted());
        if (ruling == Audit.Ruling.REPAIR && finale == null) {
            parts.assembly.counters().count(Counters.Path.DESYNC_REPAIR);
            parts.delegate.forget();
        } else if (ruling != Audit.Ruling.NOTHING) {
            String message = "the peers are out of sync " + parts.audit.summary();
            ending = withState(Ending.of(Outcome.Kind.OUT_OF_SYNC, message, world.settledTick()), world);
        } else if (finale != null && !parts.audit.isDisputing()) {
            ending = finale.poll() ? finale.ending() : null;
            parts.announcer.setFinished(finale.isFinished());
        }
    }

    /** The clock must run on past the grace, or nobody would ever be overdue. */
    private boolean areAllStalled(World<G> world) {
        MatchClock clock = parts.timing.clock();
        long frontier = world.frontier(parts.assembly.seat());
        if (!parts.player.isStalled()
                || clock.nowNs() - frontier * clock.tickNs() < parts.delegate.graceNs() + 100 * Time.MS) {
            return false;
        }
        for (Remote remote : parts.assembly.remotes().all()) {
            if (Seats.has(parts.assembly.voices(), remote.seat())
                    && !remote.word().isStalled()) {
                return false;
            }
        }
        return true;
    }

    private static Ending withState(Ending outcome, World<?> world) {
        Checkpoint last = new Checkpoint();
        last.capture(world);
        return outcome.withState(HexFormat.of().formatHex(last.hash()), new byte[0]);
    }
}
