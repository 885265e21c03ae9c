package dev.lightcone.internal.pace;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Word;
import dev.lightcone.internal.verdict.Assembly;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Time;

/**
 * The clock on which ticks fall due. Peers converge on one by running slightly fast or slow. When all of them are
 * stalled it slips, so that nobody has to race afterwards; one that slipped or slept alone jumps to the others.
 */
public final class MatchClock {
    private static final int SKEW_SHIFT = 10;
    private static final long MOST_SKEW = 51; // in 1/1024: 5 %

    /** For a clock that is well ahead of most others. */
    private static final long WAITING_SKEW = -512;

    private static final long SLEW_NS = 400 * Time.MS;
    private static final long LEAST_JUMP_NS = 60 * Time.MS;
    private static final long RESTING_CREDIT_NS = Time.SECOND;

    private final Assembly assembly;
    private final Time time;
    private final long tickNs;
    private final long[] leadsNs = new long[Limits.SEATS];
    private boolean isRunning;
    private boolean isHolding;
    private long nowNs;
    private long tick = Long.MIN_VALUE;
    private long nextTickNs = Long.MIN_VALUE;
    private long skew;
    private long stopNs = Long.MAX_VALUE;

    /** How far the clock may jump: the time that it has lost. So nobody can hurry a match beyond real time. */
    private long creditNs = RESTING_CREDIT_NS;

    public MatchClock(Assembly assembly) {
        this.assembly = assembly;
        time = assembly.time();
        tickNs = Time.SECOND / assembly.rules().tickRate();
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
        set(atNs);
    }

    /** Keeps the tick from falling due; {@code Long.MAX_VALUE} lets the clock go. */
    void stopBefore(long stopTick) {
        stopNs = stopTick == Long.MAX_VALUE ? stopTick : stopTick * tickNs - 1;
    }

    boolean isStopped() {
        return nowNs >= stopNs;
    }

    /** Called once per poll. */
    public void advance(boolean slips) {
        if (!isRunning) {
            return;
        }
        long elapsedNs = time.elapsedNs();
        isHolding = slips || isStopped();
        if (!isHolding) {
            creditNs += time.sleptNs() + (creditNs > RESTING_CREDIT_NS ? -elapsedNs >> 2 : elapsedNs >> 6);
            nowNs = Math.min(stopNs, nowNs + elapsedNs + ((elapsedNs * skew) >> SKEW_SHIFT));
            if (nowNs >= nextTickNs) {
                set(nowNs);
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
        long thresholdNs = LEAST_JUMP_NS + assembly.roundTripNs() / 4;
        if (!isRunning || (!assembly.isActing() && Math.abs(leadNs) > thresholdNs)) {
            start(nowNs + leadNs);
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

    private void slew(long leadNs) {
        // Within the dead band, estimates that all err the same way would slow the whole match.
        if (Math.abs(leadNs) > Math.min(tickNs, 16 * Time.MS) / 8 + time.pollIntervalNs() / 4) {
            long boundedNs = Math.max(-SLEW_NS, Math.min(leadNs, SLEW_NS));
            skew = Math.max(-MOST_SKEW, Math.min((boundedNs << SKEW_SHIFT) / SLEW_NS, MOST_SKEW));
        }
    }

    /** Sorts how far each playing peer's clock is ahead of this one, and returns how many there are. */
    private int readLeads() {
        int count = 0;
        for (Remote remote : assembly.remotes().all()) {
            Word word = remote.word();
            if (Seats.has(assembly.voices(), remote.seat()) && word.isRunning() && word.isActing()) {
                insert(word.clockNs(time.nowNs()) - nowNs, count++);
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
