package dev.lightcone.internal.vote;

import static dev.lightcone.internal.vote.Statements.VALUES;
import static dev.lightcone.internal.vote.Statements.isSubset;

import dev.lightcone.internal.vote.Conduct.Move;
import dev.lightcone.internal.vote.Statement.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Explores all runs of a vote between two values, for a number of rounds: any order, loss and repetition of messages,
 * any timeout, any opinion at any poll, any crashes, and perhaps one liar, which signs whatever suits it and tells each
 * voter something else. A voter that has decided, or has left the last round, is polled no more.
 *
 * <p>It has no copy of the rules. What a voter may do is the {@link Conduct} of the real {@link Voter}, and which votes
 * make a certificate is asked of the real {@link Tally}. Each reduction keeps every real run or adds unreal ones, so
 * none can hide a breach:
 *
 * <ul>
 *   <li><b>What is sent stays available.</b> A voter may get any certificate that the votes so far can form, at any
 *       time or never. That covers order, loss and forwarding. A crash is a voter that makes no more moves.
 *   <li><b>Whole certificates.</b> Fewer votes can only start the timer, as wanting a decision does. A vote of its own
 *       that completes a certificate acts as if the certificate came just before the next poll. One that decides or
 *       ends the last round comes last before a poll, since it would change nothing by coming sooner in its batch.
 *   <li><b>Every leader lies.</b> A voter may get either proposal in any round that it doesn't lead. Until a poll in
 *       its round it is only stored, so it is given just before one.
 *   <li><b>The liar has signed everything.</b> Signatures oblige nobody to deliver them, so more only add runs.
 *   <li><b>Round by round.</b> A move needs only the certificates of its own and earlier rounds; any others that the
 *       voter held are waived. So sorting a run's moves by round leaves each possible, and all that remains of a
 *       finished round is its certificates.
 *   <li><b>Symmetry.</b> Every voter may make the moves of every place in the leaders' order, so voters are
 *       interchangeable, and it doesn't matter which one lies.
 *   <li><b>Smallest needs.</b> A voter that holds fewer certificates can move sooner and has less evidence to pool.
 * </ul>
 */
final class Explorer {
    /** What must not happen, or only with a liar among an odd number. */
    enum Breach {
        TWO_DECISIONS,
        /** Two decisions, and the honest voters' certificates together show no contradiction of the liar's. */
        TWO_DECISIONS_WITHOUT_EVIDENCE,
        /** The votes cast can form confirmation certificates for both values, whether or not anyone gets them. */
        TWO_PROOFS,
        HONEST_CONTRADICTION,
        DECIDED_BUT_NEVER_JUDGED_RIGHT
    }

    /**
     * Sets of statements are {@link Statements}.
     *
     * @param signed what each honest voter has signed in this round, sorted
     * @param certified the certificates that the earlier rounds' votes can form
     * @param needLiar those of them that can't do without the liar's signature
     * @param held the certificates that honest voters have acted on; tracked only where a liar can cause two decisions
     */
    private record State(int round, List<Integer> signed, int certified, int needLiar, int held, int judgedRight) {}

    private record Cast(List<Integer> signed, boolean withLiar) {}

    private final Conduct conduct;
    private final boolean hasLiar;
    private final int liar;
    private final List<Integer> everyone;
    private final List<Integer> nothingSigned;
    private final Map<Cast, Integer> formable = new HashMap<>();
    private final Map<Integer, List<Move>> movesByRound = new HashMap<>();
    private final Set<State> seen = new HashSet<>();
    private final Queue<State> queue = new ArrayDeque<>();
    private final Map<Breach, String> breaches = new EnumMap<>(Breach.class);
    private final Set<Statement<String>> proofs = new HashSet<>();

    Explorer(Conduct conduct, boolean hasLiar) {
        this.conduct = conduct;
        this.hasLiar = hasLiar;
        liar = conduct.voters - 1;
        everyone = IntStream.range(0, conduct.voters).boxed().toList();
        nothingSigned = Collections.nCopies(conduct.voters - (hasLiar ? 1 : 0), 0);
        for (Move move : conduct.moves.keySet()) {
            movesByRound.computeIfAbsent(move.round(), it -> new ArrayList<>()).add(move);
        }
        reach(new State(0, nothingSigned, 0, 0, 0, 0));
        while (!queue.isEmpty()) {
            State state = queue.remove();
            if (state.round() < conduct.rounds) {
                expand(state);
            } else {
                checkOutcome(state);
            }
        }
    }

    /** Returns the names of breaches that need no liar and only two places, for another class loader. */
    static List<String> breachesOf(int voters, int rounds) {
        return new Explorer(new Conduct(voters, rounds, 2), false)
                .breaches.keySet().stream().map(Breach::name).toList();
    }

    /** Returns an example of each kind of breach that was found. */
    Map<Breach, String> breaches() {
        return breaches;
    }

    /** Returns the confirmations of which some run forms a certificate. */
    Set<Statement<String>> proofs() {
        return proofs;
    }

    int states() {
        return seen.size();
    }

    private void reach(State state) {
        if (seen.add(state)) {
            queue.add(state);
        }
    }

    private void expand(State state) {
        int inRound = certificates(state, hasLiar);
        int available = state.certified() | inRound;
        for (Move move : movesByRound.getOrDefault(state.round(), List.of())) {
            if (state.signed().contains(move.before())) {
                for (int need : conduct.moves.get(move)) {
                    if (isSubset(need, available)) {
                        reach(after(state, move, need));
                    }
                }
            }
        }
        state.signed().forEach(signed -> checkConsistent(state, signed));
        int needLiar = state.needLiar() | (inRound & ~certificates(state, false));
        reach(new State(state.round() + 1, nothingSigned, available, needLiar, state.held(), state.judgedRight()));
    }

    private State after(State state, Move move, int need) {
        List<Integer> signed = new ArrayList<>(state.signed());
        signed.set(signed.indexOf(move.before()), move.after());
        Collections.sort(signed);
        int held = hasLiar && conduct.voters % 2 == 1 ? state.held() | need : 0;
        int judgedRight = state.judgedRight() | move.judgedRight();
        return new State(state.round(), signed, state.certified(), state.needLiar(), held, judgedRight);
    }

    /** A new tally keeps no single votes of late rounds, so it is asked as if this were round 0. */
    private int certificates(State state, boolean withLiar) {
        int shift = Statements.PER_ROUND * state.round();
        List<Integer> signed = state.signed().stream().map(it -> it >> shift).toList();
        return formable.computeIfAbsent(new Cast(signed, withLiar), this::form) << shift;
    }

    /** A tally keeps a signer's first vote of a kind, so each statement gets its turn to arrive first. */
    private int form(Cast cast) {
        List<Integer> signed = new ArrayList<>(cast.signed());
        if (cast.withLiar()) {
            signed.add(Statements.of(0));
        }
        int formed = 0;
        for (Statement<String> first : Statements.list(Statements.of(0))) {
            Tally<String> tally = new Tally<>(everyone, new PlainSignatures(0), (one, other) -> {});
            for (int arriving : List.of(Statements.bit(first), Statements.of(0))) {
                for (int voter = 0; voter < signed.size(); voter++) {
                    for (Statement<String> statement : Statements.list(signed.get(voter) & arriving)) {
                        tally.add(PlainSignatures.votes(statement, voter));
                    }
                }
            }
            for (Votes<String> certificate : tally.certificates()) {
                formed |= Statements.bit(certificate.statement());
            }
        }
        return formed;
    }

    private void checkConsistent(State state, int signed) {
        if (Integer.bitCount(signed) > 1) {
            List<Statement<String>> votes = Statements.list(signed);
            if (votes.stream().anyMatch(vote -> votes.stream().anyMatch(vote::contradicts))) {
                report(Breach.HONEST_CONTRADICTION, state);
            }
        }
    }

    /** Any run may end with empty rounds, so checking after the last round checks every moment. */
    private void checkOutcome(State state) {
        List<Statement<String>> confirmed = Statements.list(state.certified()).stream()
                .filter(statement -> statement.kind() == Kind.CONFIRM)
                .toList();
        proofs.addAll(confirmed);
        if (confirmed.stream().map(Statement::value).distinct().count() > 1) {
            report(Breach.TWO_PROOFS, state);
        }
        for (int value = 0; value < VALUES.size(); value++) {
            if ((state.judgedRight() >> value & 1) == 0
                    && !waysToDecide(state, value).isEmpty()) {
                report(Breach.DECIDED_BUT_NEVER_JUDGED_RIGHT, state);
            }
        }
        for (int one : waysToDecide(state, 0)) {
            for (int other : waysToDecide(state, 1)) {
                report(Breach.TWO_DECISIONS, state);
                if (!exposesLiar(state.held() | one | other, state.needLiar())) {
                    report(Breach.TWO_DECISIONS_WITHOUT_EVIDENCE, state);
                }
            }
        }
    }

    private List<Integer> waysToDecide(State state, int value) {
        return conduct.decisions.getOrDefault(VALUES.get(value), List.of()).stream()
                .filter(need -> isSubset(need, state.certified()))
                .toList();
    }

    /** The liar's signature is only where it must be. Honest ones are stand-ins, so reports of them don't count. */
    private boolean exposesLiar(int pooled, int needLiar) {
        Set<Integer> exposed = new HashSet<>();
        Tally<String> pool = new Tally<>(
                everyone,
                new PlainSignatures(0),
                (one, other) -> exposed.addAll(one.signatures().keySet()));
        for (Statement<String> statement : Statements.list(pooled)) {
            int firstSigner = isSubset(Statements.bit(statement), needLiar) ? 1 : 0;
            pool.add(PlainSignatures.votes(
                    statement, IntStream.range(firstSigner, firstSigner + liar).toArray()));
        }
        return exposed.contains(liar);
    }

    private void report(Breach breach, State state) {
        breaches.computeIfAbsent(
                breach,
                it -> "certificates " + Statements.list(state.certified()) + ", and then the votes "
                        + state.signed().stream().map(Statements::list).toList());
    }
}
