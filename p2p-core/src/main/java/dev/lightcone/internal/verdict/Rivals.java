package dev.lightcone.internal.verdict;

import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.codecs.wire.StanceDecoder;
import dev.lightcone.internal.codecs.wire.StanceEncoder;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.roster.Decision;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Rank;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.suspicion.Convictions;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether to go over to another's secession or to a rival history. A loser says so, and goes only once a
 * winner that plays has answered, so that two sides never swap their histories.
 */
public final class Rivals {
    private record Stance(int own, int rival, boolean concedes, boolean insists, long sleptNs, long heardNs) {}

    private final Rules rules;
    private final Time time;
    private final History history;
    private final Members members;
    private final Sides sides;
    private final Acknowledgements acknowledgements;
    private final Removals removals;
    private final Convictions convictions;
    private final @Nullable Stance[] stances = new Stance[Transport.MAX_LINKS];
    private final long[] toldNs = new long[Transport.MAX_LINKS];
    private final Map<Verdict, Long> losingSinceNs = new HashMap<>();

    public Rivals(
            Rules rules,
            Time time,
            History history,
            Members members,
            Sides sides,
            Acknowledgements acknowledgements,
            Removals removals,
            Convictions convictions) {
        this.removals = removals;
        this.rules = rules;
        this.time = time;
        this.history = history;
        this.members = members;
        this.sides = sides;
        this.acknowledgements = acknowledgements;
        this.convictions = convictions;
    }

    /** Returns whether this peer's history is losing, so that nobody should be brought into it. */
    public boolean isLosing() {
        return !losingSinceNs.isEmpty();
    }

    public void onStance(Remote from, Message message) {
        StanceDecoder in = message.read(new StanceDecoder());
        stances[from.link()] = new Stance(
                in.own(),
                in.rival(),
                in.concedes() == Flag.YES,
                in.insists() == Flag.YES,
                Math.max(0, in.sleptMillis()) * Time.MS,
                time.nowNs());
    }

    /** Keeps track of these rivals alone. */
    void update(Map<Verdict, Decision> rivals) {
        sides.listen();
        if (isLosing()) {
            losingSinceNs.keySet().retainAll(rivals.keySet());
        }
    }

    void onAdopting(Verdict verdict) {
        if (verdict.number() <= history.length()) {
            losingSinceNs.clear();
        }
    }

    /** Returns whether to follow a secession that this peer doesn't agree with, having no verdict of its own. */
    boolean yieldsToSecession(Decision secession) {
        Verdict verdict = secession.verdict();
        if (acknowledgements.areDeniedBy(secession)) {
            convictions.convict(
                    Seats.first(secession.signers()),
                    history.roster().spell(members.seat()).firstTick(),
                    Reason.FALSE_SECESSION);
        }
        Sides.Count count = sides.count(verdict);
        if (!members.isActing()) {
            // With no stint to lose it needn't break a tie, and a returning peer must get through old secessions.
            return count.rival() > count.own() || count.own() == 0;
        }
        // A seat that keeps this peer waiting wins no tie by being the first to call it late, nor does an absent one.
        // The refusal must outlast the wait, which the signer can end by handing over its log up to the last tick.
        if (count.rival() == count.own() && Seats.has(verdict.removed(), members.seat())) {
            removals.keepSuspecting(secession.signers());
        }
        return count.rival() > count.own()
                || (count.rival() == count.own()
                        && verdict.removed() != 0
                        && Seats.hasAll(members.present() & ~removals.suspects(), secession.signers())
                        && count.holders().stream().noneMatch(it -> Seats.has(verdict.removed(), it.seat())));
    }

    /** Returns whether to give up this peer's verdicts from the rival's number on. */
    boolean yieldsToFork(Decision rival, boolean wasTriedInVain) {
        Verdict theirs = rival.verdict();
        Verdict ours = history.decision(theirs.number()).verdict();
        Sides.Count count = sides.count(theirs);
        if (!members.isActing()) {
            return count.rival() > count.own();
        }
        // A proven cheat still counts for its side, which may not hold the proof. But it answers for nobody.
        List<Stance> answers = count.holders().stream()
                .filter(it -> !Seats.has(convictions.seats(), it.seat()))
                .map(it -> stanceOf(it, theirs, ours))
                .filter(Objects::nonNull)
                .toList();
        // Between two seats there are no grounds that the other can't see.
        boolean theyInsist = rules.seats() > 2 && answers.stream().anyMatch(Stance::insists);
        long theirSleepNs = answers.stream().mapToLong(Stance::sleptNs).min().orElse(0);
        long ownSleepNs =
                count.holders().stream().mapToLong(sides::sleptSinceNs).min().orElse(0);
        boolean isRefused = wasTriedInVain || count.isRefused() || acknowledgements.areDeniedBy(rival);
        Rank rank = Rank.of(
                new Rank.Side(ours, count.own(), ownSleepNs, isRefused),
                new Rank.Side(theirs, count.rival(), theirSleepNs, theyInsist),
                rules.revealTimeout().toNanos() / 2);
        count.holders().forEach(holder -> tell(holder, ours, theirs, rank, ownSleepNs));
        if (rank != Rank.LOSES) {
            losingSinceNs.remove(theirs);
            return false;
        }
        long sinceNs = losingSinceNs.computeIfAbsent(theirs, unused -> time.nowNs());
        boolean hasWinner = answers.stream().anyMatch(it -> !it.concedes || Rank.outranks(theirs, ours));
        return hasWinner
                && time.since(sinceNs) >= 2 * intervalNs(count.holders().get(0));
    }

    private @Nullable Stance stanceOf(Remote holder, Verdict theirs, Verdict ours) {
        Stance stance = stances[holder.link()];
        boolean isCurrent = stance != null
                && stance.own == theirs.hash().tag()
                && stance.rival == ours.hash().tag()
                && time.since(stance.heardNs) < 2 * intervalNs(holder) + Timings.SILENCE_NS;
        return isCurrent ? stance : null;
    }

    private void tell(Remote holder, Verdict ours, Verdict theirs, Rank rank, long sleptNs) {
        if (time.since(toldNs[holder.link()]) >= Timings.ANSWER_SLACK_NS
                && !holder.channel().hasBacklog()) {
            toldNs[holder.link()] = time.nowNs();
            StanceEncoder out = Message.start(new StanceEncoder())
                    .own(ours.hash().tag())
                    .rival(theirs.hash().tag());
            out.concedes(Wire.flag(rank == Rank.LOSES)).insists(Wire.flag(rank == Rank.INSISTS));
            holder.channel().send(Message.of(out.sleptMillis((int) Math.min(sleptNs / Time.MS, Integer.MAX_VALUE))));
        }
    }

    /** Returns the time in which a change of mind is heard. */
    private static long intervalNs(Remote holder) {
        return Math.min(holder.meter().slowRoundTripNs(), Timings.LONGEST_AWAITED_ROUND_TRIP_NS) / 2
                + Timings.ANSWER_SLACK_NS;
    }
}
