package dev.lightcone.internal.pace;

import dev.lightcone.Rules;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.world.World;
import java.time.Duration;

/** The pace of a turn-based match: a seat binds when its player ends the turn, or when the time to think is up. */
public final class TurnPace implements Pace {
    private final Rules rules;
    private final Members members;

    private final Time time;
    private final long thinkNs;
    private long turn = -1;
    private long startedNs;
    private long allBoundNs;
    private long stepLimit;
    private long present;
    private boolean isEnded;

    public TurnPace(Rules rules, Time time, Members members) {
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
        return Duration.ofNanos(Math.max(0, thinkNs - time.since(startedNs)));
    }

    public void endTurn() {
        isEnded = true;
    }

    @Override
    public void update(World<?> world, Logs logs) {
        long now = time.nowNs();
        if (turn != world.settledTick()) {
            turn = world.settledTick();
            startedNs = now;
            allBoundNs = now;
            isEnded = false;
        }
        // This peer's own sleep is time that its player has had, and that the others have counted.
        isEnded |= time.since(startedNs) + time.sleptNs() >= thinkNs;
        if (logs.unbound(-1, turn) != 0 || present != members.present()) {
            allBoundNs = now;
        }
        if (!Seats.hasAll(present, members.present())) {
            startedNs = now; // A seat that has just come gets a whole turn.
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
        startedNs = time.nowNs();
        isEnded = false;
    }

    @Override
    public long bindLimit() {
        return isEnded ? turn + 1 : turn;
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
}
