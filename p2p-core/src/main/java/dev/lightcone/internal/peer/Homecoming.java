package dev.lightcone.internal.peer;

import dev.lightcone.Outcome;
import dev.lightcone.Profile;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.AskSeatEncoder;
import dev.lightcone.internal.event.Counters;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.lobby.Door;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.pace.MatchClock;
import dev.lightcone.internal.pace.Timing;
import dev.lightcone.internal.recovery.Checkpoints;
import dev.lightcone.internal.recovery.Restore;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.setup.SetupCodec;
import dev.lightcone.internal.verdict.Assembly;
import dev.lightcone.internal.verdict.Roster;
import dev.lightcone.internal.verdict.Verdict;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Time;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.GameFault;
import dev.lightcone.internal.world.World;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The one way back into a match, for a peer that was late, cut off, restarted, out of sync or not there at all: get a
 * seat, restore a checkpoint if need be, catch up, and ask to be made present.
 */
final class Homecoming {
    private static final long STUCK_NS = 3 * Time.SECOND;
    private static final long ASK_SEAT_INTERVAL_NS = 500 * Time.MS;

    private final Surroundings surroundings;
    private final Assembly assembly;
    private final Stage<?> stage;
    private final Checkpoints checkpoints;
    private final Timing timing;
    private final Profile profile;
    private final Time time;
    private final long[] logEnds = new long[Limits.SEATS];
    private final long[] grownNs = new long[Limits.SEATS];
    private @Nullable Restore restore;
    private int lastSponsor = -1;
    private long askedSeatNs = Time.NEVER;
    private long heardNs;
    private long ticket;
    private boolean hasRestored;

    Homecoming(
            Surroundings surroundings,
            Assembly assembly,
            Stage<?> stage,
            Checkpoints checkpoints,
            Timing timing,
            Profile profile) {
        this.surroundings = surroundings;
        this.assembly = assembly;
        this.stage = stage;
        this.checkpoints = checkpoints;
        this.timing = timing;
        this.profile = profile;
        time = assembly.time();
        heardNs = time.nowNs();
        Arrays.fill(grownNs, heardNs);
    }

    @Nullable
    Restore restore() {
        return restore;
    }

    /** Starts over with no state. A ticket that is out was for the old state. */
    void reset() {
        endRestore();
        ticket = 0;
    }

    /** Returns whether the admission is for this process and its current state; a ticket serves once. */
    boolean redeem(Verdict.Admission admission) {
        boolean isOurs = ticket != 0 && admission.seat() == assembly.seat() && admission.ticket() == ticket;
        if (isOurs) {
            if (!hasRestored) {
                assembly.counters().count(Counters.Path.RETURN_WITHOUT_RESTORE);
            }
            ticket = 0;
            hasRestored = false;
        }
        return isOurs;
    }

    /** Returns the outcome if there is no way back. */
    @Nullable
    Ending deadEnd() {
        Roster roster = assembly.history().roster();
        long ticks = stage.settledTick();
        if (assembly.voices() != 0 || stage.isOver()) {
            heardNs = time.nowNs();
        }
        if (Seats.has(roster.evicted(), assembly.seat())) {
            String message = "the other peers evicted this seat, for cheating or for being removed too often";
            return Ending.of(Outcome.Kind.EVICTED, message, ticks);
        }
        if (assembly.seat() < 0 && roster.free() == 0) {
            return Ending.of(Outcome.Kind.REFUSED, Door.full(assembly.rules().seats()), ticks);
        }
        boolean haveAllLeft = assembly.left() != 0 && assembly.left() == assembly.othersPresent();
        if (time.since(heardNs)
                > (haveAllLeft ? STUCK_NS : surroundings.options().patience().toNanos())) {
            String message = "this seat is absent, and no peer that plays is left to take it back; start a new match";
            return Ending.of(Outcome.Kind.UNREACHABLE, message, ticks);
        }
        return null;
    }

    /** Moves a peer that has no world toward one. */
    void fetchState() {
        if (assembly.seat() < 0) {
            askForSeat();
            return;
        }
        Restore attempt = restore;
        if (attempt != null && attempt.hasFailed()) {
            endRestore();
            stage.forget();
        } else if (attempt != null) {
            load(attempt);
        } else if (!Seats.has(assembly.present(), assembly.seat())) {
            Remote sponsor = nextSponsor();
            restore = sponsor == null ? null : new Restore(assembly, sponsor, checkpoints, surroundings.events());
        }
    }

    /** Returns the ticket with which to ask for a stint now, or 0. */
    long ticket(World<?> world, Logs logs) {
        int seat = assembly.seat();
        if (Seats.has(assembly.present(), seat) || world.isOver()) {
            return 0;
        }
        if (!hasCaughtUp(world, logs)) {
            if (hasRestored) {
                stage.muteBefore(timing.pace().dueTick() + 1);
            }
            return 0;
        }
        for (long s = assembly.present(); s != 0; s &= s - 1) {
            Remote remote = assembly.remotes().inSeat(Seats.first(s));
            if (remote == null || !remote.isConnected() || !assembly.isOnTip(remote)) {
                return 0;
            }
        }
        while (ticket == 0) {
            ticket = surroundings.environment().entropy().nextLong();
        }
        return ticket;
    }

    /** Returns whether some log that this peer needs is no longer to be had. */
    boolean isStuck(Logs logs) {
        long tails = logs.lackingTails();
        // With nobody to restore from, giving up the state gains nothing but an end to the wait.
        long limitNs = (assembly.voices() & ~assembly.self()) == 0
                ? STUCK_NS + 10 * assembly.timeoutNs()
                : (assembly.isActing() ? STUCK_NS : STUCK_NS / 3) + 4 * assembly.roundTripNs();
        boolean isStuck = false;
        for (int seat = 0; seat < assembly.rules().seats(); seat++) {
            SeatLog log = logs.log(seat);
            boolean isLacking = log != null
                    && log.end() == logEnds[seat]
                    && (Seats.has(tails, seat)
                            || (!assembly.isActing() && log.hasGap() && Seats.has(assembly.voices(), seat)));
            if (!isLacking) {
                logEnds[seat] = log == null ? 0 : log.end();
                grownNs[seat] = time.nowNs();
            }
            isStuck |= time.since(grownNs[seat]) > limitNs;
        }
        return isStuck;
    }

    private boolean hasCaughtUp(World<?> world, Logs logs) {
        if (logs.lackingTails() != 0) {
            return false;
        }
        if (timing.isTurnBased()) {
            // With no clock to compare with, a gap in a log is the sign of turns that this peer has missed.
            return timing.pace().stepLimit() < world.settledTick()
                    && Seats.list(assembly.present()).stream()
                            .noneMatch(seat -> logs.openLog(seat).hasGap());
        }
        MatchClock clock = timing.clock();
        int allowed = clock.ticks(timing.needs().graceNs() + 100 * Time.MS);
        return clock.isRunning()
                && clock.tick() - world.frontier(assembly.seat()) <= allowed
                && clock.tick() - world.settledTick()
                        <= allowed + assembly.rules().horizonTicks() / 2;
    }

    private void load(Restore attempt) {
        Checkpoint checkpoint = attempt.poll();
        if (checkpoint == null) {
            return;
        }
        endRestore();
        try {
            stage.restore(checkpoint);
        } catch (IOException e) {
            // Most peers vouched for these bytes, so it is the game that can't read what it wrote.
            throw new GameFault(checkpoint.tick(), GameFault.NO_ACTOR, "load", e);
        }
        hasRestored = true;
        stage.muteBefore(timing.pace().dueTick() + 1);
        assembly.counters()
                .count(
                        attempt.isOwn()
                                ? Counters.Path.RESTORE_FROM_OWN_CHECKPOINT
                                : Counters.Path.RESTORE_FROM_SPONSOR);
    }

    private void askForSeat() {
        Remote sponsor = time.since(askedSeatNs) > ASK_SEAT_INTERVAL_NS ? nextSponsor() : null;
        if (sponsor != null) {
            askedSeatNs = time.nowNs();
            byte[] encoded = SetupCodec.encodeProfile(profile);
            sponsor.channel()
                    .send(Message.of(Message.start(new AskSeatEncoder()).putProfile(encoded, 0, encoded.length)));
        }
    }

    /** Takes the playing peers in turn, so that one that fails or lies is passed over. */
    private @Nullable Remote nextSponsor() {
        int seats = assembly.rules().seats();
        for (int i = 1; i <= seats; i++) {
            int seat = (lastSponsor + i) % seats;
            Remote remote = assembly.remotes().inSeat(seat);
            if (remote != null
                    && Seats.has(assembly.voices(), seat)
                    && assembly.isOnTip(remote)
                    && remote.isConnected()) {
                lastSponsor = seat;
                return remote;
            }
        }
        return null;
    }

    private void endRestore() {
        if (restore != null) {
            restore.close();
            restore = null;
        }
    }
}
