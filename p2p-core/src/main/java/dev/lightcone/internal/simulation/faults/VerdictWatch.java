package dev.lightcone.internal.simulation.faults;

import dev.lightcone.internal.codecs.wire.DecidedDecoder;
import dev.lightcone.internal.codecs.wire.FloorDecoder;
import dev.lightcone.internal.codecs.wire.VotesDecoder;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.roster.Decision;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Reasons;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.verdict.VoteCodec;
import dev.lightcone.internal.vote.Statement;
import dev.lightcone.internal.vote.Votes;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Judges the votes of the honest peers, and the verdicts that they adopt. A wrong verdict heals through a restore and
 * leaves no trace in the final state, so it must be caught when it is decided.
 */
final class VerdictWatch implements FrameTap.Listener {
    private record Signatory(int parent, int voter) {}

    private record Floor(int parent, int voter, int suspect) {}

    private final Cast cast;
    private final CheaterWatch cheater;
    private final Trace trace;
    private final Map<Signatory, Set<Statement<Verdict>>> signed = new HashMap<>();
    private final Map<Floor, Long> floorTicks = new HashMap<>();
    private final Set<Verdict> checked = new HashSet<>();
    private final Map<Hash, Verdict> votedByParent = new HashMap<>();

    private @Nullable AssertionError failure;

    VerdictWatch(Cast cast, CheaterWatch cheater, Trace trace) {
        this.cheater = cheater;
        this.cast = cast;
        this.trace = trace;
    }

    /** Checks the verdicts adopted since the last call, and throws what was found inside a peer's poll. */
    void check() {
        if (failure != null) {
            throw failure;
        }
        for (Player player : cast.players) {
            History history = player.isHonest && !player.lives.isEmpty() ? Peer.history(player.match()) : null;
            for (int number = history == null ? 0 : history.length();
                    history != null
                            && number > 0
                            && checked.add(history.decision(number).verdict());
                    number--) {
                check(history.decision(number).verdict(), history.rosterAt(number - 1));
            }
        }
    }

    @Override
    public void onMessageSent(int from, int to, Message message) {
        Player sender = cast.players.get(from);
        if (!sender.isHonest) {
            return;
        }
        // What a cheater signs matters once an honest peer has built on it, and then that peer passes it on.
        if (message.templateId() == VotesDecoder.TEMPLATE_ID) {
            Votes<Verdict> votes = VoteCodec.read(message.array());
            note(
                    message.read(new VotesDecoder()).parent(),
                    votes.statement(),
                    votes.signatures().keySet());
        } else if (message.templateId() == FloorDecoder.TEMPLATE_ID) {
            FloorDecoder floor = message.read(new FloorDecoder());
            SeatLog log = Objects.requireNonNull(Peer.logs(sender.match())).log(floor.seat());
            if (log != null
                    && Objects.requireNonNull(Peer.history(sender.match())).tipTag() == floor.parent()) {
                floorTicks.computeIfAbsent(
                        new Floor(floor.parent(), sender.seat(), floor.seat()),
                        unused -> log.revealedAt(floor.position()));
            }
        } else if (message.templateId() == DecidedDecoder.TEMPLATE_ID) {
            for (Decision decision : VoteCodec.readDecided(message)) {
                if (!decision.verdict().isSecession()) {
                    note(
                            decision.verdict().parent().tag(),
                            new Statement<>(Statement.Kind.CONFIRM, decision.round(), decision.verdict()),
                            decision.signatures().keySet());
                }
            }
        }
    }

    private void note(int parent, Statement<Verdict> statement, Set<Integer> voters) {
        for (int voter : voters) {
            Set<Statement<Verdict>> earlier =
                    signed.computeIfAbsent(new Signatory(parent, voter), unused -> new HashSet<>());
            if (earlier.add(statement) && earlier.stream().anyMatch(statement::contradicts)) {
                failure = cast.isCheater(voter)
                        ? failure
                        : Invariant.VERDICTS_ARE_SAFE.broken(
                                "seat " + voter + " signed two votes that contradict each other");
            }
        }
    }

    private void check(Verdict verdict, Roster parent) {
        if (verdict.isSecession()) {
            return;
        }
        trace.count("checked: a voted verdict", 1);
        // Only a liar can cause two decisions: as the one voter, or by a contradiction among an odd number.
        boolean mayBeTwo = parent.present() == cast.cheaters()
                || (Seats.count(parent.present()) % 2 == 1 && cheater.hasCastTwoVotesAfter(verdict.parent()));
        if (votedByParent.putIfAbsent(verdict.parent(), verdict) != null && !mayBeTwo) {
            throw Invariant.VERDICTS_ARE_SAFE.broken("two quorums decided verdict " + verdict.number());
        }
        for (Verdict.Removal removal : verdict.removals()) {
            long content = parent.present();
            for (int voter : Seats.list(parent.present())) {
                boolean isCutShort =
                        floorTicks.getOrDefault(new Floor(parent.hash().tag(), voter, removal.seat()), 0L)
                                > removal.tick();
                content &= isCutShort || (Seats.has(verdict.removed(), voter) && !cast.isCheater(voter))
                        ? ~Seats.of(voter)
                        : -1;
            }
            if (!Reasons.isCheat(removal.reason()) && !Seats.isMajority(content, parent.present())) {
                throw Invariant.VERDICTS_ARE_SAFE.broken("verdict " + verdict.number() + " cuts seat " + removal.seat()
                        + " below the floor of some voter in every quorum");
            }
        }
    }
}
