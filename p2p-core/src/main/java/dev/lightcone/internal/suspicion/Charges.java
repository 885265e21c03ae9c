package dev.lightcone.internal.suspicion;

import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.pace.Deadlines;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Seats;

/**
 * Each seat's account of lateness. Time is charged to root causes only, and drains slowly, so that lateness in small
 * doses adds up. Another's complaint only makes this peer look: one bad link or one liar fills no account.
 */
public final class Charges {
    private final Rules rules;
    private final Time time;
    private final Members members;
    private final Remotes remotes;
    private final Logs logs;
    private final Deadlines deadlines;
    private final long timeoutNs;
    private final long[] chargeNs = new long[Limits.SEATS];
    private final long[] chargedUntilNs = new long[Limits.SEATS];
    private final long[] watchedUntilNs = new long[Limits.SEATS];
    private long updatedNs;
    private long amnestyLeftNs = Timings.LONGEST_AMNESTY_NS;
    private long amnestyUntilNs;
    private long watched;
    private long lacking;
    private long half;
    private long full;
    private long withFenceLast;

    public Charges(Rules rules, Time time, Members members, Remotes remotes, Logs logs, Deadlines deadlines) {
        this.rules = rules;
        this.time = time;
        this.members = members;
        this.remotes = remotes;
        this.logs = logs;
        this.deadlines = deadlines;
        timeoutNs = rules.revealTimeout().toNanos();
        updatedNs = time.nowNs();
    }

    /** Returns the seats that have kept this peer waiting for longer than the grace. */
    public long lacking() {
        return lacking;
    }

    /** Returns the seats that another has lately complained of. */
    public long watched() {
        return watched;
    }

    /** Returns the seats whose charge is at least half the timeout. */
    long half() {
        return half;
    }

    /** Returns the seats whose charge has reached the timeout. */
    long full() {
        return full;
    }

    /** Returns what the seat was last charged for. */
    Reason lateness(int seat) {
        if (Seats.has(withFenceLast, seat)) {
            return Reason.LATE_FENCE;
        }
        SeatLog log = logs.openLog(seat);
        return rules.protection() != Protection.OPEN && log.bound() == log.revealed()
                ? Reason.LATE_COMMITMENT
                : Reason.LATE_REVEAL;
    }

    /**
     * Charges the time since the last call.
     *
     * @param blockers the seats that this peer's next tick waits for, or its next reveal
     * @param withholders the seats whose fences are overdue
     * @param isHeld whether a vote holds this peer back, and so probably the others, through no fault of theirs
     */
    public void update(long blockers, long withholders, boolean isHeld) {
        long elapsedNs = time.since(updatedNs);
        updatedNs = time.nowNs();
        long others = members.isActing() ? members.othersPresent() : 0;
        long pardoned = amnesty(isHeld, elapsedNs) ? members.voices() : 0;
        watch(others);
        lacking = members.isActing() ? blockers & ~members.present() : 0; // Waiting for a verdict is an excuse as well.
        half = 0;
        full = 0;
        for (int seat = 0; seat < rules.seats(); seat++) {
            long overdueNs =
                    Seats.has(others & (blockers | watched), seat) ? deadlines.overdueNs(logs.openLog(seat)) : -1;
            lacking |= overdueNs > deadlines.graceNs() ? blockers & Seats.of(seat) : 0;
            if (!Seats.has(others, seat) || members.isLonely()) {
                drain(seat, chargeNs[seat], true);
            } else if (Seats.has(withholders, seat)) {
                charge(seat, elapsedNs, true);
            } else if (overdueNs < 0 || Seats.has(pardoned, seat) || isExcused(seat, blockers)) {
                drain(seat, elapsedNs / Timings.DRAIN_DIVISOR, true);
            } else if (overdueNs <= deadlines.graceNs(logs.openLog(seat))) {
                drain(seat, elapsedNs / Timings.DRAIN_DIVISOR, false);
            } else {
                charge(seat, elapsedNs, false);
            }
            half |= chargeNs[seat] >= timeoutNs / 2 ? Seats.of(seat) : 0;
            full |= chargeNs[seat] >= timeoutNs ? Seats.of(seat) : 0;
        }
    }

    /** Once the grace is overrun, it counts too. The cap keeps a full charge full for a while, but not for long. */
    private void charge(int seat, long elapsedNs, boolean isForFence) {
        long waitedNs = Math.min(
                time.since(chargedUntilNs[seat]),
                (isForFence ? deadlines.graceNs() : deadlines.graceNs(logs.openLog(seat))) + elapsedNs);
        chargeNs[seat] = Math.min(chargeNs[seat] + waitedNs, timeoutNs * 5 / 4);
        chargedUntilNs[seat] = time.nowNs();
        withFenceLast = isForFence ? withFenceLast | Seats.of(seat) : withFenceLast & ~Seats.of(seat);
    }

    private void drain(int seat, long amountNs, boolean isBlameless) {
        chargeNs[seat] = Math.max(0, chargeNs[seat] - amountNs);
        chargedUntilNs[seat] = isBlameless ? time.nowNs() : chargedUntilNs[seat];
    }

    private boolean amnesty(boolean isHeld, long elapsedNs) {
        amnestyUntilNs = isHeld ? time.nowNs() + deadlines.graceNs() : amnestyUntilNs;
        boolean holds = time.nowNs() < amnestyUntilNs && amnestyLeftNs > 0;
        amnestyLeftNs = Math.min(
                amnestyLeftNs + (holds ? -elapsedNs : elapsedNs / Timings.AMNESTY_DIVISOR), Timings.LONGEST_AMNESTY_NS);
        return holds;
    }

    private void watch(long others) {
        long complaints = 0;
        for (Remote remote : remotes.all()) {
            if (Seats.has(members.voices(), remote.seat()) && members.isOnTip(remote)) {
                complaints |= remote.status().lacking() | remote.status().convicted();
            }
        }
        watched = 0;
        for (long s = others; s != 0; s &= s - 1) {
            int seat = Seats.first(s);
            watchedUntilNs[seat] = Seats.has(complaints, seat) ? time.nowNs() + Timings.WATCH_NS : watchedUntilNs[seat];
            watched |= watchedUntilNs[seat] > time.nowNs() ? Seats.of(seat) : 0;
        }
    }

    /**
     * A seat can't reveal while one in its reach is unbound, nor until a grace after that one binds. Its word counts
     * only if this peer sees the same, and the seat that is least bound has no excuse.
     */
    private boolean isExcused(int seat, long blockers) {
        SeatLog log = logs.openLog(seat);
        Remote remote = remotes.inSeat(seat);
        if (log.bound() == log.revealed() || remote == null) {
            return false;
        }
        long causes = blockers | (remote.isSilent() ? 0 : remote.status().lacking());
        long graceTicks = deadlines.graceNs() * rules.tickRate() / Time.SECOND;
        // A liar may commit to ticks that nobody else can bind yet, such as the next turn.
        long bound = Math.min(log.bound(), logs.openLog(members.seat()).bound());
        long tick = Math.max(log.revealed(), Math.min(log.revealed() + graceTicks + 1, bound - 1));
        return logs.unbound(causes & ~Seats.of(seat), tick) != 0;
    }
}
