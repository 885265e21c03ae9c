package dev.lightcone.internal.verdict;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.AcceptEncoder;
import dev.lightcone.internal.codecs.wire.PrepareDecoder;
import dev.lightcone.internal.codecs.wire.ProposeDecoder;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Time;
import dev.lightcone.internal.wire.Wire;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The Paxos acceptor for the next verdict. From its promise to the decision it takes no more of a suspect's log, and
 * treats a joiner as unbound beyond a fence, so that no outcome makes it roll back.
 */
final class Voter {
    private final Assembly assembly;
    private final Participant participant;
    private final Blame blame;
    private final Post post;
    private final long[] fences = new long[Limits.SEATS];
    private long promised = Ballots.NONE;
    private long promisedNs;
    private long suspects;
    private long joiners;
    private long frozen;
    private long fenced;
    private long fence;
    private @Nullable Verdict proposal;
    private @Nullable Verdict accepted;
    private long acceptedBallot = Ballots.NONE;

    Voter(Assembly assembly, Participant participant, Blame blame, Post post) {
        this.assembly = assembly;
        this.participant = participant;
        this.blame = blame;
        this.post = post;
    }

    long promised() {
        return promised;
    }

    /** Returns whether this peer has made a promise that only a verdict can release. */
    boolean isBound() {
        return promised != Ballots.NONE;
    }

    long frozen() {
        return frozen;
    }

    /** Returns whether another peer's ballot should still be given time. */
    boolean awaitsCoordinator(long patienceNs) {
        int coordinator = Ballots.coordinator(promised);
        return isBound()
                && Seats.has(assembly.voices() & ~assembly.self(), coordinator)
                && assembly.time().since(promisedNs) < patienceNs
                && !blame.isOutcast(coordinator);
    }

    void onPrepare(int from, PrepareDecoder prepare) {
        long ballot = prepare.ballot();
        MalformedException.unless(
                Ballots.isPlausible(ballot, promised) && Ballots.coordinator(ballot) == from, "a ballot");
        if (from != assembly.seat() && blame.isOutcast(from)) {
            return;
        }
        if (ballot > promised) {
            promised = ballot;
            promisedNs = assembly.time().nowNs();
            suspects = prepare.suspects() & assembly.othersPresent();
            joiners = prepare.joiners() & ~assembly.present();
            proposal = null;
            freeze(suspects);
            fence();
        }
        report(from);
    }

    void onPropose(int from, ProposeDecoder propose) {
        Verdict verdict = new Verdict(Wire.bytes(propose::wrapVerdict));
        History history = assembly.history();
        if (propose.ballot() == promised
                && Ballots.coordinator(promised) == from
                && verdict.number() == history.length() + 1
                && verdict.parent().equals(history.tip())) {
            history.roster().after(verdict);
            proposal = verdict;
            promisedNs = assembly.time().nowNs();
            poll();
        }
    }

    /** Evidence and logs arrive in their own time, so what was refused is tried again. */
    void poll() {
        if ((suspects | frozen | fenced) != 0) {
            blame.onBallot();
        }
        Verdict verdict = proposal;
        if (verdict != null) {
            if ((accepted != null && accepted.hash().equals(verdict.hash())) || mayAccept(verdict)) {
                accept(verdict);
            }
        } else if (isBound() && acceptedBallot < promised) {
            boolean hasFrozenMore = freeze(suspects);
            if (fence() || hasFrozenMore) {
                report(Ballots.coordinator(promised));
            }
        }
    }

    private boolean freeze(long seats) {
        long fresh = seats & assembly.othersPresent() & ~frozen;
        long seconded = (fresh & blame.suspects()) | blame.suspectedByMost(fresh);
        for (long s = seconded; s != 0; s &= s - 1) {
            SeatLog log = participant.logs().openLog(Seats.first(s));
            log.limitTo(log.end());
        }
        frozen |= seconded;
        return seconded != 0;
    }

    private boolean fence() {
        long fresh = Joiners.ready(assembly, blame) & joiners & ~fenced;
        if (((fresh | fenced) & joiners) != 0 && (participant.logs().lackingTails() & fresh) == 0) {
            // Time for the rest of the ballot, and for the joiner's first commitment.
            long leadNs = 4 * assembly.roundTripNs() + 200 * Time.MS;
            for (long s = (fresh | fenced) & joiners; s != 0; s &= s - 1) {
                int seat = Seats.first(s);
                long tick = participant.fenceTick(seat, leadNs);
                fence = Math.max(fence, tick);
                if (Seats.has(fresh, seat)) {
                    fences[seat] = tick;
                    participant.logs().fence(seat, tick);
                }
            }
            fenced |= fresh;
            return fresh != 0;
        }
        return false;
    }

    private void report(int to) {
        Map<Integer, Report.Head> heads = new TreeMap<>();
        for (long s = frozen; s != 0; s &= s - 1) {
            SeatLog log = participant.logs().openLog(Seats.first(s));
            Hash hash = Objects.requireNonNull(log.hashAt(log.soundEnd()));
            heads.put(Seats.first(s), new Report.Head(log.soundEnd(), hash));
        }
        Report report = new Report(promised, heads, fenced, fence, acceptedBallot, accepted);
        post.send(Seats.of(to), report.write(assembly.history().tipTag()));
    }

    private boolean mayAccept(Verdict verdict) {
        freeze(verdict.removed());
        boolean isAcceptable = Seats.hasAll(frozen, verdict.removed()) && assembly.mayPass(verdict.voters());
        for (Verdict.Removal removal : verdict.removals()) {
            isAcceptable &= Seats.has(frozen, removal.seat()) && holds(removal);
        }
        for (Verdict.Admission admission : verdict.admissions()) {
            long lead = admission.tick() - fences[admission.seat()];
            isAcceptable &= Seats.has(fenced, admission.seat()) && lead >= 0 && admission.tick() <= latestFence();
        }
        return isAcceptable;
    }

    /** A cut must be no shorter than this peer's copy, and this peer must hold all up to it, to pass it on later. */
    private boolean holds(Verdict.Removal removal) {
        SeatLog log = participant.logs().openLog(removal.seat());
        long self = Seats.of(removal.seat());
        boolean isProven = log.cheat() != null || blame.convictedByMost(self) != 0;
        if (Reasons.isCheat(removal.reason()) && !isProven) {
            return false;
        }
        log.limitTo(Math.max(log.limit(), removal.position()));
        boolean isSame = log.soundEnd() == removal.position()
                && log.revealed() == removal.tick()
                && log.hasHash(removal.position(), removal.hash());
        // A cheater may have left no copy that all can hold; whoever stepped another one restores.
        return isSame || log.cheat() != null;
    }

    /** Returns the latest tick from which an honest coordinator would admit a seat. */
    long latestFence() {
        return fence
                + 2L * assembly.rules().horizonTicks()
                + 5L * assembly.rules().tickRate();
    }

    private void accept(Verdict verdict) {
        accepted = verdict;
        acceptedBallot = promised;
        proposal = null;
        AcceptEncoder accept = Message.start(new AcceptEncoder())
                .parent(assembly.history().tipTag())
                .ballot(promised)
                .putSignature(assembly.sign(verdict), 0, Signer.SIGNATURE_LENGTH);
        post.send(Seats.of(Ballots.coordinator(promised)), Message.of(accept));
    }
}
