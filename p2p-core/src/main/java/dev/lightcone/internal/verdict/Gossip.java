package dev.lightcone.internal.verdict;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Time;
import java.util.Arrays;
import java.util.Comparator;

/**
 * Brings peers to one history. Whoever is ahead passes verdicts on; peers on different forks walk back to their first
 * differing verdicts, and the side whose verdict ranks lower gives way.
 */
final class Gossip {
    private static final int MOST_AT_ONCE = 16;
    private static final long STRANDED_NS = 2 * Time.SECOND;

    private final Assembly assembly;
    private final Participant participant;
    private final Blame blame;
    private final History history;
    private final Time time;
    private final long[] nudgedNs = new long[Transport.MAX_LINKS];
    private final long[] offeredNs = new long[Transport.MAX_LINKS];
    private final int[] highestShared = new int[Limits.SEATS];
    private long heardVoiceNs;

    Gossip(Assembly assembly, Participant participant, Blame blame) {
        this.assembly = assembly;
        this.participant = participant;
        this.blame = blame;
        history = assembly.history();
        time = assembly.time();
        heardVoiceNs = time.nowNs();
    }

    /** Returns whether any peer that is heard holds another history. */
    boolean poll() {
        if (assembly.voices() != 0) {
            heardVoiceNs = time.nowNs();
        }
        boolean differs = false;
        for (Remote remote : assembly.remotes().all()) {
            int shared = history.numberOf(remote.word().tip());
            if (remote.seat() >= 0) {
                highestShared[remote.seat()] = Math.max(highestShared[remote.seat()], shared);
            }
            if (shared != history.length() && remote.word().tip() != 0 && !remote.isSilent()) {
                differs = true;
                nudge(remote, shared);
            }
        }
        return differs;
    }

    /** Tells everyone of a verdict that this peer has just decided. */
    void announce(Decision decision) {
        Message message = decision.write();
        for (Remote remote : assembly.remotes().all()) {
            if (remote.word().tip() != 0 && (!remote.isSilent() || Seats.has(assembly.present(), remote.seat()))) {
                remote.channel().send(message);
            }
        }
    }

    /** Gives a new verdict time to reach the others, before all who hold it pass it on. */
    void onAdopted(int number) {
        Arrays.fill(nudgedNs, time.nowNs());
        Arrays.setAll(highestShared, seat -> Math.min(highestShared[seat], number - 1));
    }

    /** Returns whether to adopt the decision, and else answers it. */
    boolean onDecided(Remote from, Decision decision) {
        // Without signatures only a member's word counts. Others get answers: a fork may have cost them a seat.
        boolean isCredible =
                from.seat() >= 0 || assembly.isSigned() || assembly.remotes().isContact(from);
        Verdict verdict = decision.verdict();
        int number = verdict.number();
        int length = history.length();
        if (number <= length && history.hash(number).equals(verdict.hash())) {
            return false;
        }
        if (number > length + 1 || !history.hash(number - 1).equals(verdict.parent())) {
            send(from, Math.min(number - 1, length));
            return false;
        }

        Roster parent = history.rosterAt(number - 1);
        verify(decision, parent);
        if (number > History.LIMIT || isSelfServing(from, verdict)) {
            return false;
        }
        if (number > length) {
            return isCredible && mayFollow(verdict, parent) && !awaitsLog(verdict);
        }
        // A history in which nobody is left to play is no use, whatever its rank.
        boolean isStranded = time.since(heardVoiceNs) > STRANDED_NS;
        if (!isStranded && !outranks(verdict, history.decision(number).verdict(), parent)) {
            send(from, number);
        } else if (from.word().isActing()) {
            return isCredible && !Seats.has(blame.convicted(), from.seat());
        } else if (assembly.isActing() && time.since(offeredNs[from.link()]) > STRANDED_NS / 4) {
            offeredNs[from.link()] = time.nowNs();
            send(from, number); // It may be the stranded one.
        }
        return false;
    }

    /** A minority binds nobody who still hears half; half binds nobody who is about to outrank it. */
    private boolean mayFollow(Verdict verdict, Roster parent) {
        long voters = verdict.voters();
        long stayers = stayers() & ~voters;
        if (!parent.isHalf(voters)) {
            return !parent.isHalf(stayers);
        }
        return !parent.isFinal(stayers) || !Seats.hasAll(blame.suspects(), voters);
    }

    /** Fetches a removed seat's log before following: if all who hold it crash, this peer can still cut it shorter. */
    private boolean awaitsLog(Verdict verdict) {
        long doubtful = (blame.suspects() | ~assembly.voices()) & ~blame.convicted();
        return assembly.isActing()
                && !Seats.has(verdict.removed(), assembly.seat())
                && verdict.removals().stream()
                        .filter(removal -> Seats.has(doubtful, removal.seat()))
                        .anyMatch(removal -> {
                            SeatLog log = participant.logs().openLog(removal.seat());
                            if (log.limit() < removal.position()) {
                                log.limitTo(removal.position());
                            }
                            return log.end() < removal.position();
                        });
    }

    private void nudge(Remote remote, int shared) {
        long waitNs = remote.meter().slowRoundTripNs() + 40 * Time.MS;
        if (time.since(nudgedNs[remote.link()]) > waitNs && remote.channel().isIdle()) {
            nudgedNs[remote.link()] = time.nowNs();
            int first = shared < 0 ? history.length() : shared + 1;
            for (int number = first; number <= Math.min(history.length(), first + MOST_AT_ONCE); number++) {
                send(remote, number);
            }
        }
    }

    private void send(Remote to, int number) {
        if (number > 0) {
            to.channel().send(history.decision(number).write());
        }
    }

    private void verify(Decision decision, Roster parent) {
        Verdict verdict = decision.verdict();
        parent.after(verdict);
        long acceptors = decision.acceptors();
        MalformedException.unless(
                Seats.hasAll(parent.present(), acceptors) && parent.isDecidedBy(verdict, acceptors), "a decision");
        decision.acceptances()
                .forEach((seat, signature) -> MalformedException.unless(
                        assembly.isSignedBy(parent.owner(seat), verdict, signature), "a decision's signature"));
    }

    /** A peer that decides alone could undo ticks that went badly for it, by dating its verdict back. */
    private boolean isSelfServing(Remote from, Verdict verdict) {
        if (from.seat() < 0 || verdict.voters() != Seats.of(from.seat()) || !assembly.isActing()) {
            return false;
        }
        if (verdict.number() <= history.length()) {
            return highestShared[from.seat()] >= verdict.number();
        }
        for (Verdict.Removal removal : verdict.removals()) {
            if (removal.seat() == assembly.seat() && removal.position() < participant.acknowledgedBy(from.seat())) {
                blame.convict(from.seat(), removal.tick(), "a verdict that denies actions it had acknowledged");
                return true;
            }
        }
        return false;
    }

    /** Returns the voices that are on this peer's tip: if they are half, a minority's verdict doesn't bind them. */
    private long stayers() {
        long stayers = assembly.voices() & assembly.self();
        for (Remote remote : assembly.remotes().all()) {
            if (Seats.has(assembly.voices(), remote.seat()) && assembly.isOnTip(remote)) {
                stayers |= Seats.of(remote.seat());
            }
        }
        return stayers;
    }

    private static boolean outranks(Verdict theirs, Verdict ours, Roster parent) {
        Comparator<Verdict> best = Comparator.<Verdict, Boolean>comparing(it -> !parent.isFinal(it.voters()))
                .thenComparingInt(it -> -Seats.count(it.voters()))
                .thenComparingInt(it -> Seats.first(it.voters()))
                .thenComparing(Verdict::hash);
        return best.compare(theirs, ours) < 0;
    }
}
