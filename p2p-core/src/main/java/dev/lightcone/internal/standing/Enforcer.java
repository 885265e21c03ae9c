package dev.lightcone.internal.standing;

import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.roster.Decision;
import dev.lightcone.internal.roster.Judgement;
import dev.lightcone.internal.roster.Reasons;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Carries verdicts out on the logs, after making sure that they fit what this peer has already stepped. */
public final class Enforcer {
    /** How a verdict lies on this peer's state. */
    enum Fit {
        FITS,
        /** The world may be sound, but the logs don't reach a cut. */
        LACKS,
        CONTRADICTS
    }

    private final Time time;
    private final Members members;
    private final Logs logs;
    private @Nullable Verdict awaited;
    private long awaitedBytes;
    private long grownNs;

    public Enforcer(Time time, Members members, Logs logs) {
        this.time = time;
        this.members = members;
        this.logs = logs;
    }

    /** {@code frontiers} gives each seat's first tick that can still change. */
    Fit fit(Verdict verdict, IntToLongFunction frontiers) {
        Fit fit = Fit.FITS;
        for (Verdict.Removal removal : verdict.removals()) {
            Judgement.Cut cut = logs.isBriefed() ? cut(removal) : Judgement.Cut.LACKING;
            boolean mayBeAnotherStory =
                    cut == Judgement.Cut.LACKING && !logs.isBriefed() && Reasons.isCheat(removal.reason());
            if (cut == Judgement.Cut.DIFFERENT
                    || mayBeAnotherStory
                    || frontiers.applyAsLong(removal.seat()) > removal.tick()) {
                return Fit.CONTRADICTS;
            }
            fit = cut == Judgement.Cut.LACKING ? Fit.LACKS : fit;
        }
        for (Verdict.Admission admission : verdict.admissions()) {
            long stored = logs.isBriefed() ? logs.timeline(admission.seat()).next() : 0;
            if (Math.max(stored, frontiers.applyAsLong(admission.seat())) > admission.tick()) {
                return Fit.CONTRADICTS;
            }
        }
        return fit;
    }

    /** Fetches the logs up to a verdict's cuts, and returns false once they have stopped coming. */
    boolean fetch(Decision decision) {
        Verdict verdict = decision.verdict();
        long bytes = 0;
        for (Verdict.Removal removal : verdict.removals()) {
            SeatLog log = logs.openLog(removal.seat());
            logs.hold(removal.seat(), removal.tick());
            log.fetchUpTo(removal.position(), decision.signers());
            bytes += Math.min(log.end(), removal.position());
        }
        if (!Objects.equals(verdict, awaited) || bytes != awaitedBytes) {
            awaited = verdict;
            awaitedBytes = bytes;
            grownNs = time.nowNs();
        }
        return time.since(grownNs) < Timings.STUCK_NS + 4 * members.roundTripNs();
    }

    /** The verdict must fit, and have led to this roster. */
    void apply(Verdict verdict, Roster roster) {
        logs.release();
        verdict.removals().forEach(removal -> logs.remove(removal.seat(), removal.tick()));
        verdict.admissions().forEach(admission -> logs.admit(roster.stint(admission.seat())));
    }

    /** A copy that began after the cut can't be compared with it; the next checkpoint will do that. */
    private Judgement.Cut cut(Verdict.Removal removal) {
        SeatLog log = logs.openLog(removal.seat());
        return removal.position() < log.start() && log.revealed() >= removal.tick()
                ? Judgement.Cut.HELD
                : log.examine(removal);
    }
}
