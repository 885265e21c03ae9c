package dev.lightcone.internal.verdict;

import dev.lightcone.Rules;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.ProposalDecoder;
import dev.lightcone.internal.codecs.wire.VotesDecoder;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.Decision;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.vote.Post;
import dev.lightcone.internal.vote.RoundTimer;
import dev.lightcone.internal.vote.Voter;
import dev.lightcone.internal.vote.Votes;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Notary;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import org.jspecify.annotations.Nullable;

/** Runs one vote after another, each on the next verdict, among the present stints of the last. */
public final class Agreement implements Post<Verdict> {
    private final long timeoutNs;
    private final Time time;
    private final History history;
    private final Members members;
    private final Remotes remotes;
    private final Notary notary;
    private final Wishes wishes;
    private final Contradictions contradictions;
    private final Runnable onRejected;
    private final EarlyMessages early = new EarlyMessages();
    /** By seat, when its allowance of rounds will be whole again. */
    private final long[] restedNs = new long[Limits.SEATS];

    private @Nullable Voter<Verdict> voter;
    private @Nullable Decision decision;
    private long calmNs;
    private boolean isCalm;

    public Agreement(
            Rules rules,
            Time time,
            History history,
            Members members,
            Remotes remotes,
            Notary notary,
            Wishes wishes,
            Contradictions contradictions,
            Runnable onRejected) {
        timeoutNs = rules.revealTimeout().toNanos();
        this.time = time;
        this.history = history;
        this.members = members;
        this.remotes = remotes;
        this.notary = notary;
        this.wishes = wishes;
        this.contradictions = contradictions;
        this.onRejected = onRejected;
    }

    /** Starts over, after a verdict or after this peer has taken up or given up a stint. */
    public void reopen() {
        wishes.clear();
        voter = null;
        decision = null;
        isCalm = true;
        calmNs = time.nowNs();
        Roster parent = history.roster();
        if (members.isActing() && parent.number() < History.LIMIT) {
            RoundTimer timer = new RoundTimer(() -> Timings.roundNs(members.roundTripNs()), Timings.ROUND_DOUBLINGS);
            voter = new Voter<>(
                    members.seat(),
                    parent.number() + 1,
                    contradictions.open(parent),
                    VoteCodec.signatures(notary, parent),
                    wishes,
                    this,
                    timer,
                    this::mayStartRound);
            early.take(history.tipTag(), this::deliverLate);
        }
    }

    /** Takes a proposal, votes, a floor, fences or a request for a stint. */
    public void onMessage(Remote from, Message message) {
        int parent = EarlyMessages.parentOf(message);
        if (from.seat() >= 0 && history.numberOf(parent) < 0) {
            early.add(from.seat(), message);
        } else if (from.seat() >= 0) {
            deliver(from.seat(), parent, message);
        }
    }

    /** Returns whether anything is under way. */
    public boolean poll() {
        Voter<Verdict> current = voter;
        if (current == null || !members.isActing()) {
            return false;
        }
        if (decision != null) {
            return true;
        }
        boolean isJoinerWaiting = wishes.update();
        isCalm &= !wishes.wantsDecision();
        Votes<Verdict> confirmations = isCalm ? null : current.poll(time.nowNs());
        decision = confirmations == null ? null : VoteCodec.decision(confirmations);
        calmNs = wishes.needsDecision() ? calmNs : time.nowNs();
        return isJoinerWaiting || current.isActive() || decision != null;
    }

    /** Returns the other of two voters, once their vote is overdue: unlike one of more, it can hold that up alone. */
    public long obstructors() {
        boolean isOverdue = Seats.count(members.present()) == 2
                && members.isActing()
                && overdueNs() > timeoutNs + 3 * Timings.roundNs(members.roundTripNs());
        return isOverdue ? members.othersPresent() : 0;
    }

    /**
     * Wants some verdict in place of a takeover that this peer won't follow, so that there are two histories to rank.
     * The signer is absent, and so would never cause one by being late. It counts against the signer's rounds.
     */
    void contest(Decision takeover) {
        if (voter != null && !wishes.wantsDecision() && mayStartRound(Seats.first(takeover.signers()))) {
            wishes.wantAnyVerdict();
        }
    }

    /** Returns what the vote has decided, until that or another verdict is adopted. */
    @Nullable
    Decision decision() {
        return decision;
    }

    /** Returns for how long this peer has needed a verdict in vain. */
    long overdueNs() {
        return time.since(calmNs);
    }

    @Override
    public void propose(int round, Verdict verdict) {
        remotes.send(members.present(), VoteCodec.proposal(round, verdict));
    }

    @Override
    public void send(Votes<Verdict> votes) {
        remotes.send(
                members.present() & ~members.retired(),
                VoteCodec.write(history.roster().hash(), votes));
    }

    @Override
    public void repeat(Votes<Verdict> votes) {
        remotes.send(members.voices(), VoteCodec.write(history.roster().hash(), votes));
    }

    private void deliver(int from, int parent, Message message) {
        Voter<Verdict> current = members.isActing() && parent == history.tipTag() ? voter : null;
        if (message.templateId() == VotesDecoder.TEMPLATE_ID) {
            isCalm &= current == null;
            contradictions.onVotes(parent, message);
        } else if (current != null && message.templateId() == ProposalDecoder.TEMPLATE_ID) {
            ProposalDecoder proposal = message.read(new ProposalDecoder());
            Verdict verdict = Verdict.read(Wire.bytes(proposal::wrapVerdict));
            history.roster().after(verdict);
            MalformedException.unless(!verdict.isSecession(), "a proposal");
            // A cheater's cut is taken on the leader's word, so nobody may propose its own.
            if (!Seats.has(verdict.removed(), from)) {
                current.onProposal(from, proposal.round(), verdict);
            }
        } else if (current != null) {
            wishes.onMessage(from, message);
        }
    }

    private void deliverLate(int from, Message message) {
        try {
            deliver(from, history.tipTag(), message);
        } catch (MalformedException e) {
            onRejected.run();
        }
    }

    private boolean mayStartRound(int seat) {
        long nextNs = Math.max(restedNs[seat], time.nowNs()) + Timings.ROUND_ALLOWANCE_NS;
        boolean isAllowed = nextNs - time.nowNs() <= Timings.ROUND_BURST * Timings.ROUND_ALLOWANCE_NS;
        restedNs[seat] = isAllowed ? nextNs : restedNs[seat];
        return isAllowed;
    }
}
