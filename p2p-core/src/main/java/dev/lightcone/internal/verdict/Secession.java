package dev.lightcone.internal.verdict;

import dev.lightcone.Rules;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.roster.Decision;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Judgement;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.suspicion.Suspicion;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.vote.Opinion;
import dev.lightcone.internal.wire.Notary;
import dev.lightcone.internal.wire.Seats;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The way out when no quorum is to be had: a peer that stays blocked signs a verdict alone, keeping the seats that it
 * hears and doesn't want out. Exactly half do so at once, since they can't have been outvoted; all others wait long.
 */
public final class Secession {
    private static final long NOT_NOW = Long.MAX_VALUE;

    private final long waitNs;
    private final long ticksOfProgress;
    private final Time time;
    private final History history;
    private final Members members;
    private final Notary notary;
    private final Suspicion suspicion;
    private final Floors floors;
    private final Removals removals;
    private final LongSupplier tick;
    private long blockedNs = NOT_NOW;
    private long blockedTick;
    private long dueNs = NOT_NOW;
    /** The seats that this peer has been ready to drop since the last verdict, and its own if it has been ready at all. */
    private long dueFor;

    private long blocking;

    public Secession(
            Rules rules,
            Time time,
            History history,
            Members members,
            Notary notary,
            Suspicion suspicion,
            Floors floors,
            Removals removals,
            LongSupplier tick) {
        waitNs = Timings.SECESSION_TIMEOUTS * rules.revealTimeout().toNanos();
        ticksOfProgress = rules.thinkTime().isPresent() ? 1 : Math.max(1, waitNs / 2 * rules.tickRate() / Time.SECOND);
        this.tick = tick;
        this.time = time;
        this.history = history;
        this.members = members;
        this.notary = notary;
        this.suspicion = suspicion;
        this.floors = floors;
        this.removals = removals;
    }

    /** Returns the secession that keeps this peer alone, for one that takes up its old state again. */
    public Decision alone() {
        return sign(members.othersPresent());
    }

    /** Returns the verdict with which this peer, being absent and deserted, admits itself and removes all others. */
    public Decision takeOver(Verdict.Admission own) {
        List<Verdict.Removal> cuts = removals.cuts(members.present(), voters -> true, ~members.reachable());
        return VoteCodec.secede(notary, members.seat(), Verdict.takeover(history.roster(), cuts, own));
    }

    /** Only a verdict that removes a blocking seat restarts the wait, or a liar could put a secession off for ever. */
    public void onVerdict(Verdict verdict) {
        dueFor = 0;
        if ((verdict.removed() & blocking) != 0 || blocking == 0 || !members.isActing()) {
            blockedNs = NOT_NOW;
            dueNs = NOT_NOW;
        }
    }

    /** Returns whether this peer must secede, in a history that has no room for it. */
    boolean isImpossible() {
        return isDue() && history.length() == History.LIMIT;
    }

    boolean isDue() {
        return dueNs != NOT_NOW;
    }

    /**
     * Follows how long this peer has been blocked.
     *
     * @param blockers the seats that it waits for, past their deadlines: a player with time to think may be silent
     * @param overdueNs for how long it has wanted a verdict in vain
     */
    void update(long blockers, long overdueNs) {
        // A peer that hears too few charges nobody, and one liar can make that come and go. Silence blocks all the
        // same.
        blocking = suspicion.late() | (blockers & members.present() & ~members.voices());
        blockedNs = blocking != 0 && members.isActing() ? Math.min(blockedNs, time.nowNs()) : NOT_NOW;
        // A match that goes on isn't blocked. One liar can make a seat seem late here, and not at the others.
        if (blockedNs == NOT_NOW || tick.getAsLong() - blockedTick >= ticksOfProgress) {
            blockedNs = blockedNs == NOT_NOW ? NOT_NOW : time.nowNs();
            blockedTick = tick.getAsLong();
        }
        long longestWaitNs = Math.max(waitNs, Timings.SECESSION_TIMEOUTS * Timings.gatheringNs(members.roundTripNs()));
        boolean hasWaited = (blockedNs != NOT_NOW && time.since(blockedNs) >= waitNs) || overdueNs >= longestWaitNs;
        dueNs = members.isActing() && (hasWaited || needsNoWait()) ? Math.min(dueNs, time.nowNs()) : NOT_NOW;
        if (dueNs != NOT_NOW) {
            floors.set(dropped());
            dueFor |= dropped() | suspicion.suspects() | members.self();
        }
    }

    /** Returns this peer's secession once it is due. Lower seats go first, so that all who are kept follow one. */
    @Nullable
    Decision poll() {
        if (!isDue() || isImpossible()) {
            return null;
        }
        // So does one that speaks of a verdict which this peer has yet to see.
        long ahead = members.audible() & ~suspicion.suspects() & ((members.self() - 1) | ~members.voices());
        long staggerNs = 2L * Seats.count(ahead) * Timings.gatheringNs(members.roundTripNs());
        long waitedNs = time.since(dueNs) - staggerNs;
        boolean isGathered =
                floors.areGathered(dropped(), kept()) || waitedNs > Timings.gatheringNs(members.roundTripNs());
        return waitedNs >= 0 && isGathered ? sign(dropped()) : null;
    }

    /** Returns whether this peer's own wait has run out, and it too would drop all that this secession drops, there. */
    boolean agreesWith(Decision other) {
        Verdict verdict = other.verdict();
        boolean unblocks = (blocking & suspicion.suspects()) == 0 || (blocking & verdict.removed()) != 0;
        if (!members.isActing()
                || !unblocks
                || dueFor == 0
                || !Seats.hasAll(dueFor & ~members.self(), verdict.removed())
                || (other.signers() & suspicion.suspects()) != 0) {
            return false;
        }
        Judgement.Seen seen =
                new Judgement.Seen(removals.examine(verdict, other.signers()), Map.of(), Map.of(), List.of(), false);
        return Judgement.of(verdict, history.roster(), seen, true) == Opinion.Ruling.RIGHT;
    }

    /** Seats that have retired can't outvote anyone, so half of the rest will do, if all of that half see it so. */
    private boolean needsNoWait() {
        if ((suspicion.unwanted() | (suspicion.suspects() & floors.announced())) == 0) {
            return false;
        }
        long kept = kept();
        return !Seats.isMajority(kept, members.present())
                && Seats.isHalf(kept, members.present() & ~members.retired())
                && Seats.list(dropped()).stream()
                        .allMatch(seat -> Seats.hasAll(suspicion.accusers(seat) | floors.announcers(seat), kept));
    }

    private Decision sign(long seats) {
        long kept = members.present() & ~seats;
        List<Verdict.Removal> cuts = removals.cuts(seats, voters -> Seats.hasAll(voters, kept), ~members.reachable());
        return VoteCodec.secede(notary, members.seat(), Verdict.secession(history.roster(), cuts));
    }

    /** A seat that is heard stays until its charge is full, as it would in a vote. */
    private long kept() {
        return members.voices() & ~suspicion.unwanted();
    }

    private long dropped() {
        return members.present() & ~kept();
    }
}
