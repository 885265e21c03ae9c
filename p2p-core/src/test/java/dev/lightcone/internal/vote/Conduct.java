package dev.lightcone.internal.vote;

import dev.lightcone.internal.vote.DrivenVoter.Fingerprint;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/**
 * Everything that an honest voter can sign or decide, and the certificates that it must hold to do so. It is found by
 * giving a real {@link Voter}, in each place of the leaders' order, every input in every state that it can reach.
 */
final class Conduct {
    /** Having signed {@code before} in this round, it goes on to {@code after}, and judges these values right. */
    record Move(int round, int before, int after, int judgedRight) {}

    final int voters;
    final int rounds;

    /** The smallest sets of certificates, of that round and earlier ones, with which each move was made. */
    final Map<Move, List<Integer>> moves = new HashMap<>();

    /** The smallest sets of certificates with which each value was decided. */
    final Map<String, List<Integer>> decisions = new HashMap<>();

    private int states;

    /** Tries the first {@code places} of the leaders' order. Fewer than all are enough only to find a breach. */
    Conduct(int voters, int rounds, int places) {
        if (rounds < 1 || rounds >= Statements.MOST_ROUNDS) {
            throw new IllegalArgumentException("rounds must be from 1 to " + (Statements.MOST_ROUNDS - 1));
        }
        this.voters = voters;
        this.rounds = rounds;
        for (int self = 0; self < places; self++) {
            explore(new DrivenVoter(self, voters, rounds));
        }
    }

    int states() {
        return states;
    }

    private void explore(DrivenVoter voter) {
        Set<Fingerprint> seen = new HashSet<>();
        Queue<List<Choices>> paths = new ArrayDeque<>(List.of(List.of()));
        while (!paths.isEmpty()) {
            List<Choices> path = paths.remove();
            voter.replay(path);
            Fingerprint from = voter.fingerprint();
            Choices way = new Choices();
            do {
                int signedBefore = voter.signed();
                voter.step(way);
                note(voter, from.round(), signedBefore);
                Fingerprint to = voter.isDone() ? null : voter.fingerprint();
                if (to != null && seen.add(to)) {
                    List<Choices> longer = new ArrayList<>(path);
                    longer.add(way.again());
                    paths.add(longer);
                }
                if (!from.equals(to)) {
                    voter.replay(path);
                }
            } while (way.advance());
        }
        states += seen.size();
    }

    private void note(DrivenVoter voter, int roundBefore, int signedBefore) {
        int fresh = voter.signed() & ~signedBefore;
        if ((fresh & Statements.before(roundBefore)) != 0) {
            throw new IllegalStateException("It voted in a round that it had left, which the fingerprint forgets");
        }
        for (int round = 0; round < rounds; round++) {
            int inRound = Statements.of(round);
            if ((fresh & inRound) != 0) {
                Move move = new Move(round, signedBefore & inRound, voter.signed() & inRound, voter.judgedRight());
                keepSmallest(moves, move, voter.held() & Statements.before(round + 1));
            }
        }
        if (voter.decided() != null) {
            keepSmallest(decisions, voter.decided(), voter.held());
        }
    }

    private static <K> void keepSmallest(Map<K, List<Integer>> needs, K key, int need) {
        List<Integer> sets = needs.computeIfAbsent(key, it -> new ArrayList<>());
        if (sets.stream().noneMatch(set -> Statements.isSubset(set, need))) {
            sets.removeIf(set -> Statements.isSubset(need, set));
            sets.add(need);
        }
    }
}
