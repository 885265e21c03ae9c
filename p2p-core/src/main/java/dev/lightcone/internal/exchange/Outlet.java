package dev.lightcone.internal.exchange;

import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.log.Transmission;
import dev.lightcone.internal.pace.MatchClock;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import org.jspecify.annotations.Nullable;

/** What has been sent to one peer, and when the next packet to it is due. */
final class Outlet {

    final Remote remote;
    final Transmission transmission = new Transmission();
    final Repeats repeats;
    private final Time time;
    private final MatchClock clock;
    private long sentNs = Time.NEVER;
    private long sentTick = Long.MIN_VALUE;
    private long sentRevealed;
    private boolean isPrompted;
    private long hashTick = -1;
    private long hashNs;
    private int hashCopies;

    Outlet(Remote remote, Time time, MatchClock clock) {
        this.remote = remote;
        repeats = new Repeats(time);
        this.time = time;
        this.clock = clock;
    }

    /** Makes a packet due at once. */
    void prompt() {
        isPrompted = true;
    }

    /**
     * Returns whether a packet is due, whatever the log holds.
     *
     * @param hasConcern whether the status says something that the peer should act on
     */
    boolean isStatusDue(boolean hasConcern) {
        long quietNs = time.since(sentNs);
        if (isPrompted || quietNs >= Timings.LONGEST_QUIET_NS) {
            return quietNs >= Timings.SHORTEST_GAP_NS;
        }
        if (remote.isSilent()) {
            return false;
        }
        boolean isMeasuring = !clock.isRunning() || remote.meter().samples() < 4;
        return isMeasuring
                ? quietNs >= Timings.MEASURING_INTERVAL_NS
                : hasConcern && quietNs >= Timings.COMPLAINT_INTERVAL_NS;
    }

    /** Batches count wall time: counted in ticks they would stop with a stall, and so never end it. */
    boolean isBatchDue(int batchTicks) {
        return time.since(sentNs) + time.pollIntervalNs() / 2 >= batchTicks * clock.tickNs();
    }

    /** Each seat sends its longest batches on a tick of its own, or a peer would verify them all in one frame. */
    boolean isTurnOf(int ownSeat, int batchTicks) {
        return clock.tick() != sentTick && (clock.tick() - ownSeat) % batchTicks == 0;
    }

    /** Near peers get one packet per tick, and reveals wait for it unless that would make them late, window and all. */
    boolean isTickDue(@Nullable SeatLog log, boolean isLossy, int window) {
        long quietNs = time.since(sentNs);
        long tickNs = clock.tickNs();
        if (clock.tick() != sentTick || quietNs >= (time.pollIntervalNs() < tickNs / 2 ? tickNs * 3 / 2 : tickNs / 2)) {
            return true;
        }
        if (log == null || log.revealed() == sentRevealed || quietNs < Timings.SHORTEST_GAP_NS) {
            return false;
        }
        long spareNs =
                (sentRevealed + window - sentTick - 1) * tickNs - remote.meter().slowRoundTripNs() / 2;
        return spareNs <= (isLossy ? tickNs : 0);
    }

    /** With long ticks, or none, news goes at once and its copies follow, unless they would keep a full line full. */
    boolean isNewsDue(SeatLog log, int copies, long repeatNs) {
        return transmission.hasNews(log)
                || (transmission.hasRepeats(copies)
                        && time.since(sentNs) >= repeatNs
                        && !remote.meter().isQueueing());
    }

    boolean isHashNews(long checkpointTick) {
        return checkpointTick != hashTick;
    }

    boolean isHashDue(long checkpointTick) {
        if (isHashNews(checkpointTick)) {
            hashTick = checkpointTick;
            hashCopies = 0;
        }
        boolean isDue = checkpointTick >= 0 && (hashCopies == 0 || time.since(hashNs) > Timings.HASH_INTERVAL_NS);
        if (isDue) {
            hashCopies++;
            hashNs = time.nowNs();
        }
        return isDue;
    }

    /** Has the hash sent again: the peer ignored it if it held another verdict. */
    void repeatHash() {
        hashCopies = 0;
    }

    void onSent(@Nullable SeatLog log) {
        sentNs = time.nowNs();
        sentTick = clock.tick();
        sentRevealed = log == null ? 0 : log.revealed();
        isPrompted = false;
    }
}
