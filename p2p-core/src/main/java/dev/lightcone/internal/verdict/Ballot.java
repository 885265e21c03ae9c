package dev.lightcone.internal.verdict;

import dev.lightcone.internal.codecs.wire.PrepareEncoder;
import dev.lightcone.internal.codecs.wire.ProposeEncoder;
import dev.lightcone.internal.event.Counters;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Time;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One attempt of this peer to decide the next verdict: gathers the reports, drafts a proposal, counts acceptances. */
final class Ballot {
    /** The suspicion of the others may reach a voter this much later than the Prepare. */
    private static final long SECONDING_NS = 60 * Time.MS;

    private final Assembly assembly;
    private final Participant participant;
    private final long number;
    private final long suspects;
    private final long joiners;
    private final long startedNs;
    private final Map<Integer, Report> reports = new TreeMap<>();
    private final Map<Integer, byte[]> acceptances = new TreeMap<>();
    private @Nullable Verdict proposal;
    private long holders;

    Ballot(Assembly assembly, Participant participant, long number, long suspects, long joiners) {
        this.assembly = assembly;
        this.participant = participant;
        this.number = number;
        this.suspects = suspects;
        this.joiners = joiners;
        startedNs = assembly.time().nowNs();
    }

    long number() {
        return number;
    }

    long ageNs() {
        return assembly.time().since(startedNs);
    }

    /** A suspect may vote, but nothing it says may hold the ballot up. */
    boolean suspects(int seat) {
        return Seats.has(suspects, seat);
    }

    boolean isProposed() {
        return proposal != null;
    }

    long reporters() {
        return reportersThat(report -> true);
    }

    /** Returns the voters that hold more of a suspect's log than this peer. */
    long holders() {
        return holders;
    }

    Message prepare() {
        return Message.of(Message.start(new PrepareEncoder())
                .parent(assembly.history().tipTag())
                .ballot(number)
                .suspects(suspects)
                .joiners(joiners));
    }

    void onReport(int from, Report report) {
        reports.put(from, report);
    }

    /** Returns the decision, once this acceptance completes it. */
    @Nullable
    Decision onAccept(int from, byte[] signature) {
        Roster roster = assembly.history().roster();
        Verdict verdict = proposal;
        if (verdict == null) {
            return null;
        }
        MalformedException.unless(assembly.isSignedBy(roster.owner(from), verdict, signature), "an acceptance");
        acceptances.put(from, signature);
        Decision decision = new Decision(verdict, acceptances);
        return roster.isDecidedBy(verdict, decision.acceptors()) ? decision : null;
    }

    /**
     * Returns the Propose message, if the reports allow one. While {@code isPatient} it waits for all that can be heard
     * to report and to hand over the longest logs. Unless it {@code insists}, one dissenter saves a seat that still
     * speaks: the dissenter would have to roll back.
     */
    @Nullable
    Message propose(Blame blame, List<Verdict.Claim> claims, long latestFence, boolean isPatient, boolean insists) {
        long awaited = assembly.voices() & ~suspects;
        if (!Seats.hasAll(reporters(), isPatient ? awaited : assembly.self())) {
            return null;
        }
        Verdict verdict = carried();
        if (verdict != null) {
            assembly.counters().count(Counters.Path.CARRIED_PROPOSAL);
        } else {
            verdict = suspects != 0
                    ? draftRemovals(blame, isPatient, insists)
                    : draftAdmissions(claims, latestFence, isPatient);
        }
        if (verdict == null || !assembly.mayPass(verdict.voters())) {
            return null;
        }
        // Calling the ballot off lifts the fences, and whoever is missing may just have decided an admission.
        if (isPatient
                && verdict.leavesPresenceAlone()
                && !assembly.history().roster().isFinal(verdict.voters())) {
            return null;
        }
        proposal = verdict;
        return Message.of(Message.start(new ProposeEncoder())
                .ballot(number)
                .putVerdict(verdict.bytes(), 0, verdict.bytes().length));
    }

    /** Returns the latest proposal that any reporter accepted: it may have been decided, so it must be again. */
    private @Nullable Verdict carried() {
        Verdict verdict = Seats.list(reporters() & ~suspects).stream()
                .map(reports::get)
                .filter(report -> report.accepted() != null)
                .max(Comparator.comparingLong(Report::acceptedBallot))
                .map(Report::accepted)
                .orElse(null);
        if (verdict == null || !verdict.parent().equals(assembly.history().tip()) || namesAnotherStory(verdict)) {
            return null;
        }
        // If these reporters can't decide it, they are on their own; should it have been decided, ranking heals that.
        // A provisional one was decided only if all its voters accepted it.
        Roster roster = assembly.history().roster();
        long able = roster.isFinal(verdict.voters())
                ? reportersThat(report -> canAccept(report, verdict))
                : reportersThat(report -> report.hasAccepted(verdict));
        return roster.isDecidedBy(verdict, able & ~verdict.removed()) ? verdict : null;
    }

    /** Voters accept a cheater's cut unseen, so it may be that only the last coordinator held that log. */
    private boolean namesAnotherStory(Verdict verdict) {
        return verdict.removals().stream().anyMatch(removal -> {
            SeatLog log = participant.logs().openLog(removal.seat());
            return log.cheat() != null && !log.hasHash(removal.position(), removal.hash());
        });
    }

    private static boolean canAccept(Report report, Verdict verdict) {
        for (Verdict.Removal removal : verdict.removals()) {
            Report.Head head = report.frozen().get(removal.seat());
            if (head == null || (head.position() > removal.position() && !Reasons.isCheat(removal.reason()))) {
                return false;
            }
        }
        return verdict.admissions().stream().allMatch(admission -> Seats.has(report.fenced(), admission.seat()));
    }

    private @Nullable Verdict draftRemovals(Blame blame, boolean isPatient, boolean insists) {
        List<Verdict.Removal> removals = new ArrayList<>();
        long voters = reporters();
        boolean isComplete = true;
        holders = 0;
        // The silent go first: removing them costs no voter.
        for (int seat : Seats.list(suspects & ~reporters(), suspects & reporters())) {
            long seconders = reportersThat(report -> report.frozen().containsKey(seat)) & ~Seats.of(seat);
            long longer = fetchLongest(seat);
            holders |= longer;
            boolean isUnanimous = Seats.hasAll(seconders, reporters() & ~suspects);
            if (!isUnanimous && !insists && Seats.has(assembly.voices() & ~blame.convicted(), seat)) {
                isComplete &= ageNs() > 2 * assembly.roundTripNs() + SECONDING_NS;
                continue;
            }
            isComplete &= isUnanimous && (longer & ~suspects) == 0;
            if (Seats.isMajority(seconders, voters & ~Seats.of(seat))
                    && Seats.has(seconders, assembly.seat())
                    && assembly.mayPass(voters & seconders & ~longer)) {
                SeatLog log = participant.logs().openLog(seat);
                Hash hash = Objects.requireNonNull(log.hashAt(log.soundEnd()));
                removals.add(new Verdict.Removal(seat, blame.reason(seat), log.revealed(), log.soundEnd(), hash));
                voters &= seconders & ~longer;
            }
        }
        return isPatient && !isComplete
                ? null
                : Verdict.after(assembly.history(), voters, removals, List.of(), List.of());
    }

    /** Lets this peer's copy grow to the longest reported, and returns who holds more than it does. */
    private long fetchLongest(int seat) {
        SeatLog log = participant.logs().openLog(seat);
        if (log.cheat() != null || log.limit() == Long.MAX_VALUE) {
            return 0;
        }
        long longer = 0;
        for (Map.Entry<Integer, Report> report : reports.entrySet()) {
            Report.Head head = report.getValue().frozen().get(seat);
            if (head != null && head.position() > log.end()) {
                longer |= Seats.of(report.getKey());
                log.limitTo(Math.max(log.limit(), Math.min(head.position(), Long.MAX_VALUE - 1)));
            }
        }
        return longer;
    }

    /** Returns whether most reporters hold a story of some suspect that isn't this peer's. */
    boolean isOutvotedOnAStory() {
        for (long s = suspects; s != 0; s &= s - 1) {
            int seat = Seats.first(s);
            SeatLog log = participant.logs().openLog(seat);
            long others = reportersThat(report -> {
                Report.Head head = report.frozen().get(seat);
                return head != null && head.position() <= log.end() && !log.hasHash(head.position(), head.hash());
            });
            if (Seats.isMajority(others, assembly.voices() & ~suspects)) {
                return true;
            }
        }
        return false;
    }

    /** An admission needs every present seat's fence: anyone else may already have revealed the tick. */
    private @Nullable Verdict draftAdmissions(List<Verdict.Claim> claims, long latestFence, boolean isPatient) {
        long admitted = reporters() == assembly.present() ? joiners : 0;
        long tick = 0;
        for (Report report : reports.values()) {
            admitted &= report.fence() <= latestFence ? report.fenced() : 0;
            tick = Math.max(tick, report.fence());
        }
        if (isPatient && admitted != joiners) {
            return null;
        }
        List<Verdict.Admission> admissions = new ArrayList<>();
        for (Remote remote : assembly.remotes().all()) {
            if (Seats.has(admitted, remote.seat()) && remote.word().ticket() != 0) {
                admissions.add(
                        new Verdict.Admission(remote.seat(), tick, remote.word().ticket()));
            }
        }
        return Verdict.after(assembly.history(), reporters(), List.of(), admissions, claims);
    }

    private long reportersThat(Predicate<Report> test) {
        long seats = 0;
        for (Map.Entry<Integer, Report> report : reports.entrySet()) {
            seats |= test.test(report.getValue()) ? Seats.of(report.getKey()) : 0;
        }
        return seats;
    }
}
