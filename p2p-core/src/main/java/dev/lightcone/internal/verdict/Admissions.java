package dev.lightcone.internal.verdict;

import dev.lightcone.Rules;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.pace.Deadlines;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Judgement;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.suspicion.Convictions;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Notary;
import dev.lightcone.internal.wire.Seats;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets absent seats back in. Anyone may have revealed or stepped a tick with the joiner absent, so an admission needs
 * every present seat's fence, and starts at the highest.
 */
public final class Admissions {
    /** Where this peer can put a fence. */
    public interface Ticks {
        /** Returns the newest tick that is due, or -1 once the match is over. */
        long dueTick();

        /** Returns a tick that this peer has neither revealed nor stepped for the seat, and won't need for so long. */
        long fenceTick(int seat, long leadNs);
    }

    private static final class Attempt {
        final FenceSet fences;
        long ownTick = -1;
        /** The joiner's request as each peer last showed it. A dishonest joiner may have signed several. */
        final Map<Integer, StintRequest> requests = new TreeMap<>();

        final long askedNs;
        long fencedNs;
        boolean isShared;

        Attempt(FenceSet fences, long askedNs) {
            this.fences = fences;
            this.askedNs = askedNs;
        }
    }

    private final Rules rules;
    private final Time time;
    private final History history;
    private final Members members;
    private final Remotes remotes;
    private final Notary notary;
    private final Logs logs;
    private final Deadlines deadlines;
    private final Convictions convictions;
    private final Ticks ticks;
    private final Map<Integer, Attempt> attempts = new TreeMap<>();
    private final long[] lastFencedNs = new long[Limits.SEATS];
    private final long[] backoffNs = new long[Limits.SEATS];

    public Admissions(
            Rules rules,
            Time time,
            History history,
            Members members,
            Remotes remotes,
            Notary notary,
            Logs logs,
            Deadlines deadlines,
            Convictions convictions,
            Ticks ticks) {
        this.rules = rules;
        this.time = time;
        this.history = history;
        this.members = members;
        this.remotes = remotes;
        this.notary = notary;
        this.logs = logs;
        this.deadlines = deadlines;
        this.convictions = convictions;
        this.ticks = ticks;
        Arrays.fill(lastFencedNs, Time.NEVER);
    }

    /** Returns whether this peer has set a fence that only a verdict can lift. */
    public boolean isFencing() {
        return !attempts.isEmpty() && fenced().findAny().isPresent();
    }

    /** Returns the voters whose fences are overdue. One beyond the horizon counts as withheld. */
    public long withholders() {
        return attempts.isEmpty()
                ? 0
                : fenced().filter(this::isPastGrace).mapToLong(this::unfenced).reduce(0, (a, b) -> a | b);
    }

    void onRequest(int from, Message message) {
        StintRequest request = StintRequest.read(message, notary, history.roster());
        MalformedException.unless(request.seat() == from, "another's request");
        Attempt attempt = attempt(request);
        attempt.fences.renew(request);
        attempt.requests.put(from, request);
    }

    /** Another's fence is answered whatever this peer thinks of the joiner, since withholding one is lateness. */
    void onFences(int from, Message message) {
        Message signed = FenceSet.requestIn(message);
        StintRequest request = attempts.values().stream()
                .map(it -> it.fences.request())
                .filter(it -> Arrays.equals(it.signed().array(), signed.array()))
                .findAny()
                .orElseGet(() -> StintRequest.read(signed, notary, history.roster()));
        Attempt attempt = attempt(request);
        attempt.requests.put(from, request);
        attempt.fences.add(message);
        if (attempt.ownTick < 0 && attempt.fences.signersUpTo(Long.MAX_VALUE) != 0) {
            fence(attempt);
        }
    }

    /** Returns whether anyone is waiting. */
    boolean update() {
        if (attempts.isEmpty()) {
            return false;
        }
        for (Attempt attempt : attempts.values()) {
            if (attempt.ownTick < 0 && mayStart(attempt)) {
                fence(attempt);
            } else if (attempt.ownTick >= 0 && isPastGrace(attempt)) {
                share(attempt); // A liar may have kept its fence from the leader alone.
            }
        }
        return true;
    }

    /** A fence wants the admission for one timeout, and after that only to be lifted. */
    boolean wantsAny() {
        long patienceNs = rules.revealTimeout().toNanos() + deadlines.graceNs();
        return fenced().anyMatch(it -> unfenced(it) == 0 || time.since(it.fencedNs) < patienceNs);
    }

    /** Returns the admissions to propose, or null while fences are being gathered. */
    @Nullable
    List<Verdict.Admission> wish() {
        List<Attempt> complete = fenced().filter(it -> unfenced(it) == 0).toList();
        for (Attempt attempt : complete) {
            attempt.isShared = false;
            share(attempt);
        }
        return complete.isEmpty() && wantsAny()
                ? null
                : complete.stream()
                        .map(it -> it.fences.admission(it.fences.request()))
                        .toList();
    }

    /** Returns the verdict's joiners for which this peer holds every fence. The leader's own may be a horizon later. */
    Map<Integer, Judgement.Joiner> seen(Verdict verdict) {
        Map<Integer, Judgement.Joiner> seen = new HashMap<>();
        for (Verdict.Admission admission : verdict.admissions()) {
            Attempt attempt = attempts.get(admission.seat());
            if (attempt != null
                    && attempt.ownTick >= 0
                    && attempt.fences.signersUpTo(Long.MAX_VALUE) == members.present()) {
                StintRequest request = attempt.requests.values().stream()
                        .filter(it -> it.ticket() == admission.ticket() && it.wasAway() == admission.wasAway())
                        .findAny()
                        .orElse(attempt.fences.request());
                seen.put(
                        admission.seat(),
                        new Judgement.Joiner(
                                attempt.fences.admission(request), attempt.ownTick + 2L * rules.horizonTicks()));
            }
        }
        return seen;
    }

    /** Returns whether this peer holds every fence for some joiner. */
    boolean isAnyComplete() {
        return fenced().anyMatch(it -> unfenced(it) == 0);
    }

    /** Any verdict lifts the fences. */
    void clear() {
        attempts.clear();
    }

    /** A cheat is taken back only where a quorum can then evict it. */
    private boolean mayStart(Attempt attempt) {
        int seat = attempt.fences.request().seat();
        boolean areHeard = members.voices() == members.present()
                || (time.since(attempt.askedNs) > Timings.ALL_LINKS_NS
                        && Seats.isMajority(members.voices(), members.present()));
        return areHeard
                && !(Seats.has(convictions.seats(), seat) && members.othersPresent() == 0)
                && ticks.dueTick() >= history.roster().conduct(seat).returnTick()
                && time.since(lastFencedNs[seat]) >= backoffNs[seat];
    }

    private void fence(Attempt attempt) {
        int seat = attempt.fences.request().seat();
        long leadNs = Math.min(
                Timings.fenceLeadNs(members.roundTripNs()), rules.horizon().toNanos());
        attempt.ownTick =
                Math.max(ticks.fenceTick(seat, leadNs), history.roster().earliestAdmission(seat));
        attempt.fencedNs = time.nowNs();
        attempt.fences.sign(members.seat(), attempt.ownTick);
        logs.hold(seat, attempt.ownTick);
        remotes.send(members.present(), attempt.fences.write(members.self()));

        boolean isFresh = time.since(lastFencedNs[seat]) > 2 * Timings.LAST_FENCE_BACKOFF_NS;
        backoffNs[seat] =
                isFresh ? Timings.FIRST_FENCE_BACKOFF_NS : Math.min(2 * backoffNs[seat], Timings.LAST_FENCE_BACKOFF_NS);
        lastFencedNs[seat] = time.nowNs();
    }

    private void share(Attempt attempt) {
        if (!attempt.isShared && unfenced(attempt) == 0) {
            attempt.isShared = true;
            remotes.send(members.present(), attempt.fences.write(members.present()));
        }
    }

    private long unfenced(Attempt attempt) {
        return members.present() & ~attempt.fences.signersUpTo(attempt.ownTick + rules.horizonTicks());
    }

    private boolean isPastGrace(Attempt attempt) {
        return time.since(attempt.fencedNs) > deadlines.graceNs() + members.roundTripNs();
    }

    private Stream<Attempt> fenced() {
        return attempts.values().stream().filter(it -> it.ownTick >= 0);
    }

    private Attempt attempt(StintRequest request) {
        return attempts.computeIfAbsent(
                request.seat(), seat -> new Attempt(new FenceSet(notary, history.roster(), request), time.nowNs()));
    }
}
