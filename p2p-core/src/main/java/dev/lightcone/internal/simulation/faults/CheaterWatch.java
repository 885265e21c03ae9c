package dev.lightcone.internal.simulation.faults;

import dev.lightcone.Outcome;
import dev.lightcone.internal.codecs.wire.DecidedDecoder;
import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import dev.lightcone.internal.codecs.wire.StateHashDecoder;
import dev.lightcone.internal.codecs.wire.StatusDecoder;
import dev.lightcone.internal.codecs.wire.VotesDecoder;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.roster.Decision;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Spell;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.simulation.Cluster;
import dev.lightcone.internal.simulation.FrameCursor;
import dev.lightcone.internal.verdict.VoteCodec;
import dev.lightcone.internal.vote.Statement;
import dev.lightcone.internal.vote.Votes;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Notary;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Notes what the cheater has signed and said, from the wire, so that no excuse rests on the word of a peer. */
final class CheaterWatch implements FrameTap.Listener {
    private record Place(int stint, long position) {}

    private record Report(long tick, String hash, int tip) {}

    private final Cluster cluster;
    private final Cast cast;
    private final FrameCursor frames = new FrameCursor();
    private final Map<Place, Hash> entries = new HashMap<>();
    private final Map<Integer, Set<Statement<Verdict>>> votesByParent = new HashMap<>();
    private final Set<Integer> stintsWithTwoStories = new HashSet<>();
    private final Set<Integer> parentsWithTwoVotes = new HashSet<>();
    private final Set<Integer> tipsWithoutAStint = new HashSet<>();
    private final Set<Report> reports = new HashSet<>();

    CheaterWatch(Cluster cluster, Cast cast) {
        this.cluster = cluster;
        this.cast = cast;
    }

    /** Counts the stints in which it told two stories, and the verdicts on which it cast contradicting votes. */
    int contradictions() {
        return stintsWithTwoStories.size() + parentsWithTwoVotes.size();
    }

    boolean hasCastTwoVotesAfter(Hash parent) {
        return parentsWithTwoVotes.contains(parent.tag());
    }

    boolean hasToldTwoStories() {
        return !stintsWithTwoStories.isEmpty();
    }

    /**
     * Returns whether it was present at this finisher's end, and didn't state the final hash as a present seat: a hash
     * counts only on the finisher's last verdict, and not from one that has said that it gave up its stint.
     */
    boolean hasWithheldItsHashFrom(Player finisher) {
        if (cast.cheaters() == 0) {
            return false;
        }
        Outcome outcome = finisher.match().outcome().orElseThrow();
        History history = Objects.requireNonNull(Peer.history(finisher.match()));
        Spell spell = history.roster().spell(Seats.first(cast.cheaters()));
        if (spell.stint() == null) {
            return spell.firstTick() >= outcome.ticks();
        }
        return tipsWithoutAStint.stream().anyMatch(tip -> history.numberOf(tip) >= spell.verdict())
                || !reports.contains(new Report(outcome.ticks(), outcome.finalHash(), history.tipTag()));
    }

    @Override
    public void onPacket(int from, DirectBuffer packet, int length) {
        for (frames.wrap(packet, 0, cast.players.get(from).isHonest ? 0 : length); frames.next(); ) {
            if (frames.template() == StateHashDecoder.TEMPLATE_ID) {
                StateHashDecoder report = frames.read(new StateHashDecoder());
                reports.add(
                        new Report(report.tick(), Hash.read(report::wrapHash).toString(), report.tip()));
            } else if (frames.template() == StatusDecoder.TEMPLATE_ID) {
                StatusDecoder status = frames.read(new StatusDecoder());
                if (!status.flags().acting()) {
                    tipsWithoutAStint.add(status.tip());
                }
            }
        }
    }

    @Override
    public void onSegmentSent(int from, SegmentDecoder segment) {
        if (cast.players.get(from).isHonest || !cast.isCheater(segment.seat())) {
            return;
        }
        byte[] bytes = Wire.bytes(segment::wrapEntries);
        for (frames.wrap(new UnsafeBuffer(bytes), 0, bytes.length); frames.next(); ) {
            Hash entry = Hash.of(Arrays.copyOfRange(bytes, frames.start(), frames.end()));
            Hash earlier = entries.putIfAbsent(new Place(segment.stint(), segment.position() + frames.start()), entry);
            if (earlier != null && !earlier.equals(entry)) {
                stintsWithTwoStories.add(segment.stint());
            }
        }
    }

    @Override
    public void onMessageSent(int from, int to, Message message) {
        Player sender = cast.players.get(from);
        if (sender.isHonest) {
            return;
        }
        try {
            if (message.templateId() == VotesDecoder.TEMPLATE_ID) {
                note(sender, message.read(new VotesDecoder()).parent(), VoteCodec.read(message.array()));
            } else if (message.templateId() == DecidedDecoder.TEMPLATE_ID) {
                for (Decision it : VoteCodec.readDecided(message)) {
                    Statement<Verdict> statement = new Statement<>(Statement.Kind.CONFIRM, it.round(), it.verdict());
                    note(sender, it.verdict().parent().tag(), new Votes<>(statement, it.signatures()));
                }
            }
        } catch (MalformedException expected) {
            // Junk signs nothing.
        }
    }

    private void note(Player cheater, int parent, Votes<Verdict> votes) {
        Statement<Verdict> statement = votes.statement();
        History history = Peer.history(cheater.match());
        byte[] signature = votes.signatures().get(cheater.seat());
        boolean isSecession = statement.value() != null && statement.value().isSecession();
        if (history == null || history.numberOf(parent) < 0 || signature == null || isSecession) {
            return;
        }
        Notary notary = new Notary(
                cluster.fabric().signer(cheater.node.address()),
                history.rosterAt(0).hash());
        if (VoteCodec.signatures(notary, history.rosterAt(history.numberOf(parent)))
                .isSignedBy(cheater.seat(), statement, signature)) {
            Set<Statement<Verdict>> earlier = votesByParent.computeIfAbsent(parent, unused -> new HashSet<>());
            if (earlier.add(statement) && earlier.stream().anyMatch(statement::contradicts)) {
                parentsWithTwoVotes.add(parent);
            }
        }
    }
}
