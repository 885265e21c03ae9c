package dev.lightcone.internal.verdict;

import dev.lightcone.internal.codecs.wire.AcceptDecoder;
import dev.lightcone.internal.event.Counters;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Time;
import dev.lightcone.internal.wire.Wire;
import org.jspecify.annotations.Nullable;

/**
 * The Paxos proposer for the next verdict. Whoever needs a verdict coordinates; if two do, the higher ballot wins, and
 * if one goes quiet, its voters take over.
 */
final class Coordinator {
    private static final long STAGGER_NS = 15 * Time.MS;
    private static final int STAGGER_STEPS = 6;

    private final Assembly assembly;
    private final Participant participant;
    private final Blame blame;
    private final Voter voter;
    private final Joiners joiners;
    private final Post post;
    private final Time time;
    private @Nullable Ballot ballot;
    private long highestBallot = Ballots.NONE;
    private long idleNs;
    private long notBeforeNs;
    private boolean hasStoodAside;

    Coordinator(Assembly assembly, Participant participant, Blame blame, Voter voter, Joiners joiners, Post post) {
        this.assembly = assembly;
        this.participant = participant;
        this.blame = blame;
        this.voter = voter;
        this.joiners = joiners;
        this.post = post;
        time = assembly.time();
        idleNs = time.nowNs();
    }

    /** Returns the seats to ask for a frozen log. */
    long holders() {
        Ballot own = ballot;
        if (own != null) {
            return own.holders();
        }
        return voter.isBound() ? Seats.of(Ballots.coordinator(voter.promised())) : 0;
    }

    /** Returns whether a ballot is under way or about to be. */
    boolean poll(boolean mayAdmit) {
        highestBallot = Math.max(highestBallot, voter.promised());
        Ballot own = ballot;
        if (own != null && (own.number() < highestBallot || own.ageNs() > 2 * patienceNs())) {
            ballot = null;
            idleNs = time.nowNs();
        } else if (own != null) {
            advance(own);
        } else {
            return consider(mayAdmit);
        }
        return true;
    }

    void onReport(int from, Report report) {
        Ballot own = ballot;
        if (own == null) {
            return;
        }
        MalformedException.unless(Ballots.isPlausible(report.ballot(), highestBallot), "a ballot");
        if (report.ballot() > own.number() && !own.suspects(from)) {
            highestBallot = Math.max(highestBallot, report.ballot());
            notBeforeNs = time.nowNs() + patienceNs() / 2;
        } else if (report.ballot() == own.number()) {
            Verdict accepted = report.accepted();
            if (accepted != null) {
                assembly.history().roster().after(accepted);
            }
            own.onReport(from, report);
            advance(own);
        }
    }

    @Nullable
    Decision onAccept(int from, AcceptDecoder accept) {
        Ballot own = ballot;
        return own != null && accept.ballot() == own.number()
                ? own.onAccept(from, Wire.bytes(accept::wrapSignature))
                : null;
    }

    private boolean consider(boolean mayAdmit) {
        long late = blame.suspectedByMost(blame.late());
        // An admission needs everyone's report.
        boolean mayJoin = mayAdmit && joiners.mayTry() && assembly.voices() == assembly.present();
        long ready = mayJoin ? Joiners.ready(assembly, blame) : 0;
        boolean isNeeded = late != 0 || ready != 0 || (mayJoin && joiners.hasClaims()) || voter.isBound();
        if (!isNeeded || !assembly.mayPass(assembly.voices()) || voter.awaitsCoordinator(3 * patienceNs())) {
            idleNs = time.nowNs();
            return isNeeded;
        }

        int rank = Seats.count(assembly.voices() & ~late & (assembly.self() - 1));
        if (time.since(idleNs) >= Math.min(rank, STAGGER_STEPS) * STAGGER_NS && time.nowNs() >= notBeforeNs) {
            // Suspects that have fallen silent go with the late ones, to save another timeout.
            long suspects = late | blame.suspectedByMost(blame.suspects() & voter.frozen());
            suspects |= suspects == 0 ? 0 : blame.suspectedByMost(blame.suspects() & ~assembly.voices());
            start(suspects, suspects == 0 ? ready : 0);
        }
        return true;
    }

    private void start(long suspects, long ready) {
        assembly.counters().count(Counters.Path.BALLOT);
        if (voter.isBound() && Ballots.coordinator(voter.promised()) != assembly.seat()) {
            assembly.counters().count(Counters.Path.TAKEOVER);
        }
        highestBallot = Ballots.after(highestBallot, assembly.seat());
        Ballot own = new Ballot(assembly, participant, highestBallot, suspects, ready);
        ballot = own;
        // Suspects vote too: if there are too many to remove, they are needed to call the ballot off.
        post.send(assembly.present(), own.prepare());
    }

    private void advance(Ballot own) {
        if (own.isProposed()) {
            return;
        }
        if (!hasStoodAside && own.isOutvotedOnAStory()) {
            // The verdict should name the story that most hold, and a coordinator can only name its own.
            hasStoodAside = true;
            ballot = null;
            notBeforeNs = time.nowNs() + 5 * patienceNs();
            return;
        }
        boolean isPatient = own.ageNs() < patienceNs();
        Message propose = own.propose(
                blame,
                joiners.claims(),
                voter.latestFence(),
                isPatient,
                assembly.history().isAfterTwoEmpty());
        if (propose != null) {
            post.send(own.reporters(), propose);
        }
    }

    /** Returns how long one phase of a ballot may take, with some loss. */
    private long patienceNs() {
        return 4 * assembly.roundTripNs() + 400 * Time.MS;
    }
}
