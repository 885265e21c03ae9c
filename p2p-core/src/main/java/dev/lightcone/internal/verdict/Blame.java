package dev.lightcone.internal.verdict;

import dev.lightcone.MatchEvent;
import dev.lightcone.Protection;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Word;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Time;
import java.util.Arrays;

/**
 * Keeps each seat's account of lateness. Time is charged to root causes only, and drains slowly, so that lateness in
 * small doses adds up.
 *
 * <p>All suspicion rests on what this peer has seen itself. Another's complaint only makes it look: one bad link or
 * one liar removes nobody.
 */
public final class Blame {
    private static final int DRAIN_DIVISOR = 10;
    private static final long WATCH_NS = 3 * Time.SECOND;

    private static final long LONGEST_AMNESTY_NS = 4 * Time.SECOND;

    private final Assembly assembly;
    private final Participant participant;
    private final Time time;
    private final Events events;
    private final long[] chargeNs = new long[Limits.SEATS];
    private final long[] chargedUntilNs = new long[Limits.SEATS];
    private final long[] watchedUntilNs = new long[Limits.SEATS];
    private long updatedNs;
    private long amnestyLeftNs = LONGEST_AMNESTY_NS;
    private long amnestyUntilNs;
    private long watched;
    private long lacking;
    private long suspects;
    private long late;
    private long convicted;

    public Blame(Assembly assembly, Participant participant, Events events) {
        this.assembly = assembly;
        this.participant = participant;
        this.time = assembly.time();
        this.events = events;
        updatedNs = time.nowNs();
        Arrays.fill(chargedUntilNs, updatedNs);
    }

    /** Returns the seats that have kept this peer waiting for longer than the grace. */
    public long lacking() {
        return lacking;
    }

    /** Returns the seats whose removal this peer would second. */
    public long suspects() {
        return suspects;
    }

    /** Returns the seats against which this peer holds proof. */
    public long convicted() {
        return convicted;
    }

    /** Returns the seats that another has lately complained of. */
    public long watched() {
        return watched;
    }

    /** Returns the seats whose removal this peer would ask for. */
    long late() {
        return late;
    }

    public void convict(int seat, long tick, String how) {
        if (!Seats.has(convicted, seat)) {
            convicted |= Seats.of(seat);
            events.add(MatchEvent.Type.CHEAT, seat, tick, how);
        }
    }

    public void update() {
        long elapsedNs = time.since(updatedNs);
        updatedNs = time.nowNs();
        watched = 0;
        lacking = 0;
        suspects = 0;
        late = 0;
        if (!assembly.isActing()) {
            Arrays.fill(chargeNs, 0);
            Arrays.fill(chargedUntilNs, updatedNs);
            return;
        }

        long others = assembly.othersPresent();
        long blockers = participant.blockers();
        long pardoned = amnesty(elapsedNs) ? assembly.voices() : 0;
        watch(others);
        for (long s = others; s != 0; s &= s - 1) {
            int seat = Seats.first(s);
            account(seat, blockers, elapsedNs, Seats.has(pardoned, seat));
            judge(seat, blockers);
        }
        // Waiting for a verdict is an excuse as well.
        lacking |= blockers & ~assembly.present();
    }

    /** Returns which of these seats are suspected by most of the other voices, this peer's included. */
    long suspectedByMost(long seats) {
        return byMost(seats, suspects, false);
    }

    /** Returns whether the seat is not to lead a ballot. If most suspect most, someone must all the same. */
    boolean isOutcast(int seat) {
        long voices = assembly.voices();
        return suspectedByMost(Seats.of(seat)) != 0
                && (Seats.count(voices) <= 2 || !Seats.isMajority(suspectedByMost(voices), voices));
    }

    long convictedByMost(long seats) {
        return byMost(seats, convicted, true);
    }

    /** Returns why the seat is to be removed. */
    Reason reason(int seat) {
        SeatLog log = participant.logs().openLog(seat);
        Reason cheat = log.cheat();
        if (cheat != null && convictedByMost(Seats.of(seat)) != 0) {
            return cheat;
        }
        if (Seats.has(assembly.retired(), seat)) {
            return Seats.has(assembly.left(), seat) ? Reason.LEFT : Reason.RETIRED;
        }
        boolean commits = assembly.rules().protection() != Protection.OPEN;
        return commits && log.bound() == log.revealed() ? Reason.LATE_COMMITMENT : Reason.LATE_REVEAL;
    }

    /** Called while a ballot has frozen logs or set fences. That stalls the voters, which is no fault of theirs. */
    void onBallot() {
        amnestyUntilNs = time.nowNs() + participant.graceNs();
    }

    void onVerdict(Verdict verdict) {
        for (Verdict.Admission admission : verdict.admissions()) {
            chargeNs[admission.seat()] = 0;
            chargedUntilNs[admission.seat()] = time.nowNs();
            watchedUntilNs[admission.seat()] = 0;
        }
        update();
    }

    /** It has a budget, or a seat could hide behind ballots of its own. */
    private boolean amnesty(long elapsedNs) {
        boolean holds = time.nowNs() < amnestyUntilNs && amnestyLeftNs > 0;
        amnestyLeftNs = Math.min(amnestyLeftNs + (holds ? -elapsedNs : elapsedNs / 8), LONGEST_AMNESTY_NS);
        return holds;
    }

    private void watch(long others) {
        long complaints = 0;
        for (Remote remote : assembly.remotes().all()) {
            if (Seats.has(assembly.voices(), remote.seat()) && assembly.isOnTip(remote)) {
                complaints |= remote.word().lacking() | remote.word().convicted();
            }
        }
        for (long s = others; s != 0; s &= s - 1) {
            int seat = Seats.first(s);
            if (Seats.has(complaints, seat)) {
                watchedUntilNs[seat] = time.nowNs() + WATCH_NS;
            }
            if (watchedUntilNs[seat] > time.nowNs()) {
                watched |= Seats.of(seat);
            }
        }
    }

    private void account(int seat, long blockers, long elapsedNs, boolean isPardoned) {
        SeatLog log = participant.logs().openLog(seat);
        long overdueNs = Seats.has(blockers | watched, seat) ? participant.overdueNs(log) : -1;
        long graceNs = participant.graceNs();
        if (overdueNs > graceNs && Seats.has(blockers, seat)) {
            lacking |= Seats.of(seat);
        }

        if (log.limit() != Long.MAX_VALUE) {
            // This peer refuses its log itself, for a ballot.
            drain(seat, Seats.has(assembly.voices(), seat) ? elapsedNs : 0);
            chargedUntilNs[seat] = time.nowNs();
        } else if (assembly.isLonely()) {
            chargeNs[seat] = 0;
            chargedUntilNs[seat] = time.nowNs();
        } else if (overdueNs < 0 || isPardoned || isExcused(seat, log, blockers)) {
            drain(seat, elapsedNs);
            chargedUntilNs[seat] = time.nowNs();
        } else if (overdueNs <= graceNs) {
            drain(seat, elapsedNs);
        } else {
            // Once the grace is overrun, it counts too.
            long waitedNs = Math.min(time.since(chargedUntilNs[seat]), graceNs + elapsedNs);
            chargeNs[seat] = Math.min(chargeNs[seat] + waitedNs, assembly.timeoutNs() * 5 / 4);
            chargedUntilNs[seat] = time.nowNs();
        }
    }

    private void drain(int seat, long elapsedNs) {
        chargeNs[seat] = Math.max(0, chargeNs[seat] - elapsedNs / DRAIN_DIVISOR);
    }

    /**
     * A seat can't reveal while one in its reach is unbound, nor until a grace after that one binds. Its word counts
     * only if this peer sees the same, and the seat that is least bound has no excuse.
     */
    private boolean isExcused(int seat, SeatLog log, long blockers) {
        Remote remote = assembly.remotes().inSeat(seat);
        if (log.bound() == log.revealed() || remote == null) {
            return false;
        }
        long causes = blockers | (remote.isSilent() ? 0 : remote.word().lacking());
        long graceTicks = participant.graceNs() * assembly.rules().tickRate() / Time.SECOND;
        long tick = Math.min(log.revealed() + graceTicks + 1, log.bound() - 1);
        return participant.logs().unbound(causes & ~Seats.of(seat), tick) != 0;
    }

    private void judge(int seat, long blockers) {
        SeatLog log = participant.logs().openLog(seat);
        Reason cheat = log.cheat();
        if (cheat != null) {
            convict(seat, log.revealed(), Reasons.text(cheat));
        }
        Remote remote = assembly.remotes().inSeat(seat);
        long timeoutNs = assembly.timeoutNs();
        boolean isGone = remote == null || remote.silenceNs() > Math.max(Time.SECOND, timeoutNs);
        boolean isLate = chargeNs[seat] >= timeoutNs
                || Seats.has(assembly.retired() | convicted, seat)
                || (assembly.hasLongBeenLonely() && Seats.has(blockers & ~assembly.voices(), seat));
        if (isLate) {
            late |= Seats.of(seat);
        }
        if (isLate || isGone || chargeNs[seat] >= timeoutNs / 2) {
            suspects |= Seats.of(seat);
        }
    }

    private long byMost(long seats, long own, boolean needsProof) {
        long result = 0;
        for (long s = seats; s != 0; s &= s - 1) {
            int seat = Seats.first(s);
            long accusers = Seats.has(own, seat) ? assembly.self() : 0;
            for (Remote remote : assembly.remotes().all()) {
                Word word = remote.word();
                if (remote.seat() >= 0
                        && assembly.isOnTip(remote)
                        && Seats.has(needsProof ? word.convicted() : word.suspects(), seat)) {
                    accusers |= Seats.of(remote.seat());
                }
            }
            if (Seats.isMajority(accusers, assembly.voices() & ~Seats.of(seat))) {
                result |= Seats.of(seat);
            }
        }
        return result;
    }
}
