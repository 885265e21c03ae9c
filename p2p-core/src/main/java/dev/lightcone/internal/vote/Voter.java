package dev.lightcone.internal.vote;

import dev.lightcone.internal.vote.Opinion.Ruling;
import dev.lightcone.internal.vote.Statement.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One voter's part in a vote: the five rules of {@linkplain dev.lightcone.internal.vote this package}, in their order.
 * The others' votes go into its {@link Tally}. It is silent until somebody wants a decision.
 *
 * @param <V> the values
 */
public final class Voter<V> {
    private final int self;
    private final int firstLeader;
    private final Tally<V> tally;
    private final Signatures<V> signatures;
    private final Opinion<V> opinion;
    private final Post<V> post;
    private final RoundTimer timer;
    private final RoundTimer sinceAnswer;
    private final IntPredicate mayStartRound;

    private final Map<Integer, V> proposals = new HashMap<>();
    private final Set<Statement<V>> passedOn = new HashSet<>();
    private int round;

    /**
     * Creates a voter in round 0.
     *
     * @param firstLeader the index of the voter that leads round 0, modulo their number
     * @param mayStartRound whether another voter's word alone may start the timer now; true uses up its allowance
     */
    public Voter(
            int self,
            int firstLeader,
            Tally<V> tally,
            Signatures<V> signatures,
            Opinion<V> opinion,
            Post<V> post,
            RoundTimer timer,
            IntPredicate mayStartRound) {
        this.self = self;
        this.firstLeader = firstLeader;
        this.tally = tally;
        this.signatures = signatures;
        this.opinion = opinion;
        this.post = post;
        this.timer = timer;
        this.sinceAnswer = timer.another();
        this.mayStartRound = mayStartRound;
    }

    public int round() {
        return round;
    }

    /** Returns whether a round is under way. */
    public boolean isActive() {
        return timer.isRunning();
    }

    public void onProposal(int from, int ofRound, V value) {
        if (ofRound >= round && ofRound <= tally.round() + 1 && from == leader(ofRound)) {
            proposals.putIfAbsent(ofRound, value);
        }
    }

    /** Applies the rules, and returns the confirmation certificate once there is one. */
    public @Nullable Votes<V> poll(long nowNs) {
        do {
            confirm();
            moveOn();
            if (decision() == null && startTimer(nowNs)) {
                propose();
                skip(approve(), nowNs);
            }
        } while (round < tally.round());
        answerStraggler(nowNs);
        return decision();
    }

    private void propose() {
        if (leader(round) == self && !proposals.containsKey(round)) {
            List<V> carried = carried();
            V value = !carried.isEmpty() ? carried.get(0) : areAllSkipped() ? opinion.wish() : null;
            if (value != null) {
                proposals.put(round, value);
                post.propose(round, value);
            }
        }
    }

    private Ruling approve() {
        V value = proposals.get(round);
        if (value == null || hasVoted(self, Kind.APPROVE, round)) {
            return Ruling.UNPROVEN;
        }
        Ruling ruling = Ruling.UNPROVEN;
        if (carried().contains(value)) {
            ruling = Ruling.RIGHT;
        } else if (areAllSkipped()) {
            ruling = opinion.judge(value, haveAllLed());
        }
        if (ruling == Ruling.RIGHT) {
            cast(new Statement<>(Kind.APPROVE, round, value));
        }
        return ruling;
    }

    private void confirm() {
        for (int past = round; past < tally.round(); past++) {
            Votes<V> approval = tally.certificate(Kind.APPROVE, past);
            if (approval != null && !hasVoted(self, Kind.SKIP, past)) {
                cast(new Statement<>(Kind.CONFIRM, past, approval.statement().value()));
            }
        }
    }

    /** A voter that has confirmed has moved on, so it never gets here for that round. */
    private void skip(Ruling ruling, long nowNs) {
        // After one turn each, only the timer: voters that all suspect each other would spin through the rounds.
        boolean isHopeless = !haveAllLed() && (ruling == Ruling.WRONG || opinion.suspects(leader(round)));
        boolean hasExpired = timer.hasExpired(round, nowNs);
        if (round < tally.round() || !(isHopeless || hasExpired)) {
            return;
        }
        if (!hasVoted(self, Kind.SKIP, round)) {
            cast(new Statement<>(Kind.SKIP, round, null));
            timer.start(nowNs);
        } else if (hasExpired) {
            repeat();
            timer.start(nowNs);
        }
    }

    private @Nullable Votes<V> decision() {
        return tally.certificates().stream()
                .filter(certificate -> certificate.statement().kind() == Kind.CONFIRM)
                .findFirst()
                .orElse(null);
    }

    private void moveOn() {
        boolean isRoundOver = round < tally.round();
        if (isRoundOver && decision() == null) {
            // Whoever lacks an old certificate can approve nothing, yet keeps up by skipping, and so is never stuck.
            tally.certificates().stream()
                    .filter(certificate -> passedOn.contains(certificate.statement()))
                    .forEach(post::repeat);
        }
        for (Votes<V> certificate : tally.certificates()) {
            if (certificate.statement().kind() != Kind.CONFIRM && passedOn.add(certificate.statement())) {
                post.send(certificate);
            }
        }
        if (isRoundOver) {
            round = tally.round();
            proposals.keySet().removeIf(past -> past < round);
            timer.stop();
        }
    }

    private boolean startTimer(long nowNs) {
        if (!timer.isRunning() && (opinion.wantsDecision() || !carried().isEmpty() || hasAnotherStarted())) {
            timer.start(nowNs);
        }
        return timer.isRunning();
    }

    /** Of two voters one is honest, so only a voter alone needs an allowance. */
    private boolean hasAnotherStarted() {
        List<Integer> starters = tally.voters().stream()
                .filter(voter -> hasVoted(voter, Kind.APPROVE, round) || hasVoted(voter, Kind.SKIP, round))
                .toList();
        return starters.size() > 1 || (starters.size() == 1 && mayStartRound.test(starters.get(0)));
    }

    /** Returns the carried values, newest first. */
    private List<V> carried() {
        List<V> carried = new ArrayList<>();
        for (int past = round - 1; past >= 0; past--) {
            for (Votes<V> approval : tally.certificates(Kind.APPROVE, past)) {
                V value = approval.statement().value();
                if (value != null) {
                    carried.add(value);
                }
            }
            if (tally.certificate(Kind.SKIP, past) == null) {
                break;
            }
        }
        return carried;
    }

    private boolean areAllSkipped() {
        int past = 0;
        while (past < round && tally.certificate(Kind.SKIP, past) != null) {
            past++;
        }
        return past == round;
    }

    private void cast(Statement<V> statement) {
        Votes<V> vote = new Votes<>(statement, Map.of(self, signatures.sign(statement)));
        tally.add(vote);
        post.send(vote);
    }

    /** A calm voter has no timeouts at which to repeat, so it answers instead: at most once in a timeout. */
    private void answerStraggler(long nowNs) {
        boolean mayAnswer = !sinceAnswer.isRunning() || sinceAnswer.hasExpired(round, nowNs);
        if (tally.takeStraggler() && !timer.isRunning() && mayAnswer) {
            repeat();
            sinceAnswer.start(nowNs);
        }
    }

    private void repeat() {
        tally.certificates().forEach(post::repeat);
        Votes<V> skip = tally.voteOf(self, Kind.SKIP, round);
        if (skip != null) {
            post.repeat(skip);
        }
    }

    private boolean hasVoted(int voter, Kind kind, int ofRound) {
        return tally.voteOf(voter, kind, ofRound) != null;
    }

    private boolean haveAllLed() {
        return round >= tally.voters().size();
    }

    private int leader(int ofRound) {
        List<Integer> voters = tally.voters();
        return voters.get(Math.floorMod((long) firstLeader + ofRound, voters.size()));
    }
}
