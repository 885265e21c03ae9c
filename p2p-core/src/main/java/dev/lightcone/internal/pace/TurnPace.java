package dev.lightcone.internal.pace;

import dev.lightcone.Rules;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.world.World;
import java.time.Duration;

/** The pace of a turn-based match: a seat binds when its player ends the turn, or when the time to think is up. */
public final class TurnPace implements Pace {
    private final Rules rules;
    private final Members members;

    private final Remotes remotes;
    private final Time time;
    private final long thinkNs;
    private long turn = -1;
    private long startedNs;
    /** What the turn has lasted beyond this peer's waking time in it. The player has had that too. */
    private long missedNs;
    /** How much earlier the turn may have begun for the others: since this peer's part in the last one was done. */
    private long creditNs;

    private long sleptSinceEndNs;
    private long allBoundNs;
    private long stepLimit;
    private long present;
    private boolean isEnded;

    public TurnPace(Rules rules, Time time, Members members, Remotes remotes) {
        this.remotes = remotes;
        this.rules = rules;
        this.time = time;
        this.members = members;

        thinkNs = rules.thinkTime().orElseThrow().toNanos();
    }

    /** Returns whether this is the turn being played, and the player hasn't ended it. */
    public boolean isOpen(long tick) {
        return tick == turn && !isEnded;
    }

    public Duration thinkTimeLeft() {
        return Duration.ofNanos(Math.max(0, thinkNs - lastedNs()));
    }

    /** Returns for how long the turn has been running. */
    public long lastedNs() {
        return time.since(startedNs) + missedNs;
    }

    public void endTurn() {
        isEnded = true;
    }

    @Override
    public void update(World<?> world, Logs logs) {
        long now = time.nowNs();
        missedNs += time.sleptNs();
        sleptSinceEndNs += isEnded ? time.sleptNs() : 0;
        if (turn != world.settledTick()) {
            turn = world.settledTick();
            restart(time.since(allBoundNs) + sleptSinceEndNs);
            allBoundNs = now;
            isEnded = false;
        }
        if (creditNs > Timings.FREEZE_NS) {
            catchUpWithTheOthers();
        }
        isEnded |= lastedNs() >= thinkNs;
        if (logs.unbound(-1, turn) != 0 || present != members.present()) {
            allBoundNs = now;
        }
        if (!Seats.hasAll(present, members.present())) {
            restart(0); // A seat that has just come gets a whole turn.
        }
        present = members.present();

        stepLimit = turn;
        for (int seat = 0; seat < rules.seats(); seat++) {
            if (!logs.isKnown(seat, turn)) {
                stepLimit = turn - 1;
            }
        }
    }

    @Override
    public void beginStint(World<?> world) {
        restart(0);
        isEnded = false;
    }

    @Override
    public long bindLimit() {
        return isEnded ? turn + 1 : turn;
    }

    @Override
    public boolean mayPostpone() {
        return lastedNs() < thinkNs;
    }

    @Override
    public long stepLimit() {
        return stepLimit;
    }

    @Override
    public long dueTick() {
        return turn;
    }

    @Override
    public long deadlineTick() {
        return turn;
    }

    @Override
    public long overdueNs(SeatLog log) {
        if (log.revealed() > turn) {
            return -1;
        }
        boolean isBound = log.bound() > log.revealed();
        // Another peer's turn may have begun later, by the time that it takes to notice a lost packet.
        return isBound ? time.since(allBoundNs) - 1 : time.since(startedNs) - thinkNs - Timings.LONGEST_QUIET_NS;
    }

    @Override
    public long tickAfter(long leadNs) {
        return turn;
    }

    private void restart(long earlierNs) {
        startedNs = time.nowNs();
        missedNs = 0;
        sleptSinceEndNs = 0;
        creditNs = earlierNs;
    }

    /** The credit keeps a liar from taking more of this player's time than it has itself been late. */
    private void catchUpWithTheOthers() {
        for (Remote remote : remotes.all()) {
            if (Seats.has(members.voices(), remote.seat()) && members.isOnTip(remote)) {
                long aheadNs = Math.min(remote.status().lastedNs(turn, time.nowNs()) - lastedNs(), creditNs);
                if (aheadNs > Timings.LONGEST_QUIET_NS) {
                    missedNs += aheadNs;
                    creditNs -= aheadNs;
                }
            }
        }
    }
}
