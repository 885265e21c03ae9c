package dev.lightcone.internal.pace;

import dev.lightcone.Rules;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.RemoteStatus;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Seats;

/**
 * The clock on which ticks fall due. Peers converge on one by running slightly fast or slow. When all of them are
 * stalled it slips, so that nobody has to race afterwards; one that slipped or slept alone jumps to the others.
 */
public final class MatchClock {
    private static final int SKEW_SHIFT = 10;
    private static final long MOST_SKEW = 51; // in 1/1024: 5 %

    /** For a clock that is well ahead of most others. */
    private static final long WAITING_SKEW = -512;

    private final Members members;
    private final Remotes remotes;

    private final Time time;
    private final long tickNs;
    private final long firstNs;
    private final long createdNs;
    private final long[] leadsNs = new long[Limits.SEATS];
    private long firstHeardNs = Long.MAX_VALUE;
    private boolean isRunning;
    private boolean isHolding;
    private long nowNs;
    private long tick = Long.MIN_VALUE;
    private long nextTickNs = Long.MIN_VALUE;
    private long skew;
    private long stopNs = Long.MAX_VALUE;

    /** How far the clock may jump: the time that it has lost. So nobody can hurry a match beyond real time. */
    private long creditNs = Timings.RESTING_CREDIT_NS;

    public MatchClock(Rules rules, long firstTick, Time time, Members members, Remotes remotes) {
        this.time = time;
        this.members = members;
        this.remotes = remotes;

        tickNs = Time.SECOND / rules.tickRate();
        firstNs = firstTick * tickNs;
        createdNs = lifeNs();
    }

    public boolean isRunning() {
        return isRunning;
    }

    public boolean isHolding() {
        return isHolding;
    }

    public long nowNs() {
        return nowNs;
    }

    /** Returns the newest tick that is due. */
    public long tick() {
        return tick;
    }

    public long tickNs() {
        return tickNs;
    }

    /** Returns the time in ticks, rounded up. */
    public int ticks(long durationNs) {
        return (int) ((durationNs + tickNs - 1) / tickNs);
    }

    public void start(long atNs) {
        isRunning = true;
        creditNs = Timings.RESTING_CREDIT_NS;
        set(atNs);
    }

    /** Keeps the tick from falling due; {@code Long.MAX_VALUE} lets the clock go. */
    void stopBefore(long stopTick) {
        stopNs = stopTick == Long.MAX_VALUE ? stopTick : stopTick * tickNs - 1;
    }

    boolean isStopped() {
        return nowNs >= stopNs;
    }

    /** Returns whether most of the other playing peers' clocks run, and are well past the tick. */
    boolean haveMostPassed(long passedTick) {
        long passed = 0;
        for (Remote remote : remotes.all()) {
            RemoteStatus status = remote.status();
            boolean hasPassed = status.isRunning()
                    && !status.isHolding()
                    && (status.reportedClockNs() - Timings.FREEZE_NS) / tickNs > passedTick;
            passed |= hasPassed && remote.seat() >= 0 ? Seats.of(remote.seat()) : 0;
        }
        return Seats.isMajority(passed, members.voices() & ~members.self());
    }

    /** Returns whether most of the other playing peers are heard to stand where this clock is stopped. */
    boolean areMostStopped() {
        long stopped = 0;
        for (Remote remote : remotes.all()) {
            RemoteStatus status = remote.status();
            boolean isStopped =
                    !remote.isSilent() && status.isHolding() && status.reportedClockNs() - Timings.FREEZE_NS < stopNs;
            stopped |= isStopped && remote.seat() >= 0 ? Seats.of(remote.seat()) : 0;
        }
        return Seats.isMajority(stopped, members.voices() & ~members.self());
    }

    /** Returns whether all are stalled, this peer at the tick. The clock runs on past the grace, or nobody would be overdue. */
    public boolean shouldSlip(long stalledTick, long graceNs) {
        boolean areAllStalled = nowNs - stalledTick * tickNs >= graceNs + Timings.ANSWER_SLACK_NS;
        for (Remote remote : remotes.all()) {
            areAllStalled &= !Seats.has(members.voices(), remote.seat())
                    || remote.status().isStalled();
        }
        return areAllStalled;
    }

    /** Called once per poll. */
    public void advance(boolean slips) {
        if (!isRunning) {
            return;
        }
        long elapsedNs = time.elapsedNs();
        isHolding = slips || isStopped();
        if (!isHolding) {
            creditNs += time.sleptNs() + (creditNs > Timings.RESTING_CREDIT_NS ? -elapsedNs >> 2 : elapsedNs >> 6);
            nowNs = Math.min(stopNs, nowNs + elapsedNs + ((elapsedNs * skew) >> SKEW_SHIFT));
            if (nowNs >= nextTickNs + tickNs) {
                set(nowNs);
            } else if (nowNs >= nextTickNs) {
                tick++;
                nextTickNs += tickNs;
            }
        } else if (!isStopped()) {
            creditNs += elapsedNs + time.sleptNs();
        }
    }

    /** Compares this clock with those of the peers that play. */
    public void synchronize() {
        int count = readLeads();
        skew = 0;
        if (count == 0) {
            return;
        }
        // The median, since chasing the foremost of many noisy estimates would drive all clocks ever forward.
        long leadNs = leadsNs[count / 2];
        long lowerLeadNs = leadsNs[(count - 1) / 2];
        long thresholdNs = thresholdNs();
        if (!isRunning) {
            startWithTheOthers(nowNs + lowerLeadNs, count);
        } else if (!members.isActing()) {
            // Of two clocks one may be a liar's, which can then put this one neither far ahead of the other nor back.
            long agreedNs = Math.min(leadNs, Math.max(0, lowerLeadNs + Timings.CLOCK_DOUBT_NS));
            if (Math.abs(agreedNs) > thresholdNs) {
                start(nowNs + agreedNs);
            } else {
                slew(medianWithOwn(count));
            }
        } else if (leadNs > thresholdNs && !isStopped()) {
            long jumpNs = Math.min(Math.min(leadNs, creditNs), stopNs - Math.max(nowNs, 0));
            creditNs -= jumpNs;
            set(nowNs + jumpNs);
            skew = jumpNs < leadNs ? MOST_SKEW : 0;
        } else if (leadNs < -thresholdNs && count > 1) {
            skew = WAITING_SKEW;
        } else {
            slew(medianWithOwn(count));
        }
    }

    /** Returns whether this clock is as near to the playing peers' as those may be to each other. */
    public boolean isUpToDate() {
        int count = readLeads();
        return isRunning && count > 0 && leadsNs[count / 2] <= thresholdNs() + Timings.CLOCK_DOUBT_NS;
    }

    /** One voice can tell a player only that the match is starting; in a duel, that it has since this peer was ready. */
    private void startWithTheOthers(long atNs, int voices) {
        boolean isDuel = Seats.count(members.present()) == 2;
        long latestNs = firstNs + Timings.CLOCK_DOUBT_NS + (isDuel ? lifeNs() - createdNs : 0);
        long believedNs = voices > 1 || !members.isActing() ? atNs : Math.min(atNs, latestNs);
        firstHeardNs = Math.min(firstHeardNs, time.nowNs());
        boolean awaitsSecondVoice = believedNs < atNs && time.since(firstHeardNs) < Timings.SILENCE_NS;
        if (!awaitsSecondVoice) {
            start(Math.max(believedNs, firstNs - Timings.EARLIEST_START_NS));
            creditNs += Math.max(0, firstNs - nowNs);
        }
    }

    private long lifeNs() {
        return time.nowNs() + time.totalSleptNs();
    }

    private long thresholdNs() {
        return Timings.LEAST_JUMP_NS + members.roundTripNs() / 4;
    }

    private void slew(long leadNs) {
        // Within the dead band, estimates that all err the same way would slow the whole match.
        if (Math.abs(leadNs) > Math.min(tickNs, 16 * Time.MS) / 8 + time.pollIntervalNs() / 4) {
            long boundedNs = Math.max(-Timings.SLEW_NS, Math.min(leadNs, Timings.SLEW_NS));
            skew = Math.max(-MOST_SKEW, Math.min((boundedNs << SKEW_SHIFT) / Timings.SLEW_NS, MOST_SKEW));
        }
    }

    /** Sorts how far each playing peer's clock is ahead of this one, and returns how many there are. */
    private int readLeads() {
        // A player that has missed the start learns of the verdicts since only once its clock runs.
        long heard = members.isActing() && !isRunning ? members.audible() : members.voices();
        int count = 0;
        for (Remote remote : remotes.all()) {
            RemoteStatus status = remote.status();
            if (Seats.has(heard, remote.seat()) && status.isRunning() && status.isActing()) {
                insert(status.clockNs(time.nowNs()) - nowNs, count++);
            }
        }
        return count;
    }

    private long medianWithOwn(int others) {
        insert(0, others);
        return leadsNs[others / 2] / 2 + leadsNs[(others + 1) / 2] / 2;
    }

    private void insert(long leadNs, int count) {
        int index = count;
        for (; index > 0 && leadsNs[index - 1] > leadNs; index--) {
            leadsNs[index] = leadsNs[index - 1];
        }
        leadsNs[index] = leadNs;
    }

    private void set(long atNs) {
        nowNs = atNs;
        tick = Math.floorDiv(atNs, tickNs);
        nextTickNs = (tick + 1) * tickNs;
    }
}
