package dev.lightcone.internal.verdict;

import dev.lightcone.internal.codecs.wire.AskHistoryDecoder;
import dev.lightcone.internal.codecs.wire.AskHistoryEncoder;
import dev.lightcone.internal.codecs.wire.DecidedDecoder;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.Decision;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Notary;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Learns how each other peer's history goes on from this one's. A peer asks whoever holds a verdict that it doesn't,
 * and so fetches a rival history only from its first difference, and no further than it has followed.
 */
public final class Gossip {
    private static final int MOST_DECISIONS = 64;
    private static final int MOST_BYTES = 48 * 1024;

    /** What one peer has shown of its history, from the first verdict that this peer doesn't hold. */
    private static final class Shown {
        final ArrayDeque<Decision> decisions = new ArrayDeque<>();

        @Nullable
        Decision verified;

        int tip;
        int commonTag;
        long askedNs = Time.NEVER;
    }

    private final Time time;
    private final History history;
    private final Members members;
    private final Remotes remotes;
    private final Notary notary;
    private final Contradictions contradictions;
    private final Runnable onRejected;
    private final Map<Remote, Shown> shown = new LinkedHashMap<>();

    public Gossip(
            Time time,
            History history,
            Members members,
            Remotes remotes,
            Notary notary,
            Contradictions contradictions,
            Runnable onRejected) {
        this.time = time;
        this.history = history;
        this.members = members;
        this.remotes = remotes;
        this.notary = notary;
        this.contradictions = contradictions;
        this.onRejected = onRejected;
    }

    public void onAskHistory(Remote from, Message message) {
        int common = message.decode(new AskHistoryDecoder(), in -> {
            int newest = -1;
            for (AskHistoryDecoder.VerdictsDecoder verdict : in.verdicts()) {
                newest = Math.max(newest, history.numberOf(verdict.tag()));
            }
            return newest;
        });
        if (common >= 0 && common < history.length() && !from.channel().hasBacklog()) {
            List<Decision> run = new ArrayList<>();
            for (int bytes = 0;
                    common + run.size() < history.length() && run.size() < MOST_DECISIONS && bytes < MOST_BYTES; ) {
                Decision next = history.decision(common + run.size() + 1);
                bytes += next.verdict().bytes().length + next.signatures().size() * Signer.SIGNATURE_LENGTH;
                run.add(next);
            }
            from.channel().send(VoteCodec.decided(history.tipTag(), run));
        }
    }

    public void onDecided(Remote from, Message message) {
        List<Decision> run = VoteCodec.readDecided(message);
        MalformedException.unless(!run.isEmpty() && run.size() <= MOST_DECISIONS, "a run of verdicts");
        Shown its = shown.computeIfAbsent(from, unused -> new Shown());
        Verdict first = run.get(0).verdict();
        Decision last = its.decisions.peekLast();
        if (history.holdsParentOf(first)) {
            its.decisions.clear();
        } else if (last == null || !last.verdict().hash().equals(first.parent()) || its.decisions.size() > 1) {
            return;
        }
        its.decisions.addAll(run);
        its.tip = message.read(new DecidedDecoder()).tip();
    }

    /** Asks those whose history is unknown, and returns whether there are any. */
    boolean poll() {
        if (!shown.isEmpty()) {
            shown.keySet()
                    .removeIf(remote -> !remotes.contains(remote)
                            || (firstDifference(remote) == null && members.isBehindOrOnTip(remote)));
        }
        boolean differs = !shown.isEmpty();
        for (Remote remote : remotes.all()) {
            if (remote.status().tip() != 0 && !remote.isSilent() && !members.isBehindOrOnTip(remote)) {
                differs = true;
                ask(remote, shown.computeIfAbsent(remote, unused -> new Shown()));
            }
        }
        return differs;
    }

    /** Returns the distinct first differences of all other peers, in the order in which those parted from this one. */
    Map<Verdict, Decision> firstDifferences() {
        if (shown.isEmpty()) {
            return Map.of();
        }
        Map<Verdict, Decision> differences = new LinkedHashMap<>();
        shown.keySet().stream()
                .map(this::firstDifference)
                .filter(Objects::nonNull)
                .forEach(it -> differences.putIfAbsent(it.verdict(), it));
        return differences;
    }

    /** Returns the first verdict of the peer's history that this one doesn't hold, with a proof that checks. */
    @Nullable
    Decision firstDifference(Remote remote) {
        Shown its = shown.get(remote);
        if (its == null) {
            return null;
        }
        while (!its.decisions.isEmpty() && history.holds(its.decisions.element().verdict())) {
            its.commonTag = its.decisions.remove().verdict().hash().tag();
            its.askedNs = Time.NEVER;
        }
        Decision first = its.decisions.peek();
        if (first == null
                || !history.holdsParentOf(first.verdict())
                || (!Objects.equals(first, its.verified) && !verify(first, remote))) {
            its.decisions.clear();
            return null;
        }
        its.verified = first;
        return first;
    }

    /** Passes a verdict on to all who may lack it. */
    void announce(Decision decision) {
        Message message = VoteCodec.decided(history.tipTag(), List.of(decision));
        for (Remote remote : remotes.all()) {
            if (remote.status().tip() != 0 && !members.isOnTip(remote) && !remote.isSilent()) {
                remote.channel().send(message);
            }
        }
    }

    private boolean verify(Decision decision, Remote holder) {
        int number = decision.verdict().number();
        try {
            VoteCodec.verify(decision, history.rosterAt(number - 1), notary);
        } catch (MalformedException e) {
            onRejected.run();
            return false;
        }
        if (number <= history.length()) {
            contradictions.compare(decision, holder);
        }
        return true;
    }

    /** Names verdicts at doubling distances, so that one answer starts close to the first difference. */
    private void ask(Remote remote, Shown its) {
        boolean isKnown =
                firstDifference(remote) != null && its.tip == remote.status().tip();
        if (isKnown
                || remote.channel().hasBacklog()
                || time.since(its.askedNs) < remote.meter().slowRoundTripNs() + Timings.ANSWER_SLACK_NS) {
            return;
        }
        its.askedNs = time.nowNs();
        // The last common verdict may since have been given up with its history, and an answer from there fits nowhere.
        int common = Math.max(0, history.numberOf(its.commonTag));
        List<Integer> tags = new ArrayList<>(List.of(
                history.rosterAt(common).hash().tag(),
                history.rosterAt(0).hash().tag()));
        for (int back = 0; back < history.length(); back = 2 * back + 1) {
            tags.add(history.rosterAt(history.length() - back).hash().tag());
        }
        AskHistoryEncoder out = Message.start(new AskHistoryEncoder());
        AskHistoryEncoder.VerdictsEncoder group = out.verdictsCount(tags.size());
        tags.forEach(tag -> group.next().tag(tag));
        remote.channel().send(Message.of(out));
    }
}
