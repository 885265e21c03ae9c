package dev.lightcone.internal.verdict;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.AcceptDecoder;
import dev.lightcone.internal.codecs.wire.AskSeatDecoder;
import dev.lightcone.internal.codecs.wire.DecidedDecoder;
import dev.lightcone.internal.codecs.wire.PrepareDecoder;
import dev.lightcone.internal.codecs.wire.ProposeDecoder;
import dev.lightcone.internal.codecs.wire.ReportDecoder;
import dev.lightcone.internal.event.Counters;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.setup.SetupCodec;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one Paxos instance after another, each for the next verdict, and applies what is decided here or elsewhere. */
public final class Council {
    private final Assembly assembly;
    private final Participant participant;
    private final Blame blame;
    private final Gossip gossip;
    private final Joiners joiners;
    private final ArrayDeque<Message> toSelf = new ArrayDeque<>();

    /** By seat, a Prepare that overtook the verdict on which it builds. */
    private final @Nullable Message[] earlyPrepares = new Message[Limits.SEATS];

    private Voter voter;
    private Coordinator coordinator;

    public Council(Assembly assembly, Participant participant, Blame blame) {
        this.assembly = assembly;
        this.participant = participant;
        this.blame = blame;
        gossip = new Gossip(assembly, participant, blame);
        joiners = new Joiners(assembly);
        openInstance();
    }

    /** Returns the seats that probably hold more of a frozen log. */
    public long holders() {
        return coordinator.holders();
    }

    /** Returns whether anything is under way. */
    public boolean poll(boolean mayAdmit) {
        boolean isBusy = gossip.poll();
        if (assembly.isActing() && assembly.history().length() < History.LIMIT) {
            voter.poll();
            isBusy |= coordinator.poll(mayAdmit);
            deliverToSelf();
        }
        return isBusy;
    }

    public void onMessage(Remote from, Message message) {
        switch (message.templateId()) {
            case DecidedDecoder.TEMPLATE_ID -> {
                Decision decision = Decision.read(message);
                if (gossip.onDecided(from, decision)) {
                    adopt(decision);
                }
            }
            case AskSeatDecoder.TEMPLATE_ID -> {
                AskSeatDecoder ask = message.read(new AskSeatDecoder());
                joiners.onAskSeat(from, SetupCodec.decodeProfile(Wire.bytes(ask::wrapProfile)));
            }
            default -> {
                if (from.seat() >= 0) {
                    onBallotMessage(from.seat(), message);
                }
            }
        }
        deliverToSelf();
    }

    private void onBallotMessage(int from, Message message) {
        int tip = assembly.history().tipTag();
        boolean isVoting = assembly.isActing() && Seats.has(assembly.present(), from);
        switch (message.templateId()) {
            case PrepareDecoder.TEMPLATE_ID -> {
                PrepareDecoder prepare = message.read(new PrepareDecoder());
                if (prepare.parent() != tip) {
                    earlyPrepares[from] = message;
                } else if (isVoting) {
                    voter.onPrepare(from, prepare);
                }
            }
            case ReportDecoder.TEMPLATE_ID -> {
                ReportDecoder report = message.read(new ReportDecoder());
                if (isVoting && report.parent() == tip) {
                    coordinator.onReport(from, Report.read(report));
                }
            }
            case ProposeDecoder.TEMPLATE_ID -> {
                if (isVoting) {
                    voter.onPropose(from, message.read(new ProposeDecoder()));
                }
            }
            case AcceptDecoder.TEMPLATE_ID -> {
                AcceptDecoder accept = message.read(new AcceptDecoder());
                Decision decision = isVoting && accept.parent() == tip ? coordinator.onAccept(from, accept) : null;
                if (decision != null) {
                    gossip.announce(decision);
                    adopt(decision);
                }
            }
            default -> throw new MalformedException("an unknown message");
        }
    }

    private void adopt(Decision decision) {
        Verdict verdict = decision.verdict();
        count(verdict);
        int seat = assembly.seat();
        List<Verdict> lost = assembly.history().adopt(decision);
        boolean isHarmless = lost.stream().allMatch(Verdict::leavesPresenceAlone);
        boolean isTwin = lost.size() == 1
                && lost.get(0).removals().equals(verdict.removals())
                && lost.get(0).admissions().isEmpty()
                && verdict.admissions().isEmpty();
        assembly.onHistoryChanged(!isHarmless && !isTwin);
        openInstance();
        if ((!isHarmless && !isTwin) || (seat >= 0 && seat != assembly.seat())) {
            participant.onFork(verdict);
        } else if (isHarmless) {
            participant.onVerdict(verdict);
        } else if (assembly.isActing()) {
            participant.logs().thaw();
        }
        assembly.listen();
        blame.onVerdict(verdict);
        gossip.onAdopted(verdict.number());
        joiners.onVerdict(verdict);
        retryEarlyPrepares();
    }

    private void retryEarlyPrepares() {
        for (int seat = 0; seat < earlyPrepares.length; seat++) {
            Message prepare = earlyPrepares[seat];
            earlyPrepares[seat] = null;
            if (prepare != null) {
                onBallotMessage(seat, prepare);
            }
        }
    }

    private void count(Verdict verdict) {
        Counters counters = assembly.counters();
        if (verdict.number() <= assembly.history().length()) {
            counters.count(Counters.Path.FORK_LOST);
        } else if (!assembly.history().roster().isFinal(verdict.voters())) {
            counters.count(Counters.Path.PROVISIONAL_VERDICT);
        }
        if (verdict.isEmpty()) {
            counters.count(Counters.Path.EMPTY_VERDICT);
        }
    }

    private void openInstance() {
        toSelf.clear();
        voter = new Voter(assembly, participant, blame, this::send);
        coordinator = new Coordinator(assembly, participant, blame, voter, joiners, this::send);
    }

    private void send(long seats, Message message) {
        assembly.remotes().send(seats, message);
        if ((seats & assembly.self()) != 0) {
            toSelf.add(message);
        }
    }

    private void deliverToSelf() {
        for (Message message; (message = toSelf.poll()) != null; ) {
            onBallotMessage(assembly.seat(), message);
        }
    }
}
