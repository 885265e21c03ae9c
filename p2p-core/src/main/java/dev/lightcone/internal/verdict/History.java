package dev.lightcone.internal.verdict;

import dev.lightcone.internal.wire.Hash;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Int2IntHashMap;

/** The chain of verdicts that this peer holds. Number 0 stands for the start of the match. */
public final class History {
    /** The most verdicts in a match, which bounds the memory that they take. */
    public static final int LIMIT = 65_536;

    private static final int UNKNOWN = -1;

    private final Hash matchId;
    private final Roster first;
    private final List<Decision> decisions = new ArrayList<>();
    private final Int2IntHashMap numbers = new Int2IntHashMap(UNKNOWN);
    private Roster roster;
    private int tipTag;

    public History(Hash matchId, Roster first) {
        this.matchId = matchId;
        this.first = first;
        roster = first;
        tipTag = matchId.tag();
        numbers.put(tipTag, 0);
    }

    public Roster roster() {
        return roster;
    }

    public int length() {
        return decisions.size();
    }

    public int tipTag() {
        return tipTag;
    }

    /** Returns the number of the verdict with this tag, or -1 if it isn't in this history. */
    public int numberOf(int tag) {
        return tag == tipTag ? length() : numbers.get(tag);
    }

    /** Returns whether the last two ballots came to nothing. */
    boolean isAfterTwoEmpty() {
        return length() >= 2
                && decision(length()).verdict().isEmpty()
                && decision(length() - 1).verdict().isEmpty();
    }

    Hash tip() {
        return hash(length());
    }

    Hash hash(int number) {
        return number == 0 ? matchId : decision(number).verdict().hash();
    }

    Decision decision(int number) {
        return decisions.get(number - 1);
    }

    Roster rosterAt(int number) {
        if (number == length()) {
            return roster;
        }
        Roster then = first;
        for (Decision decision : decisions.subList(0, number)) {
            then = then.after(decision.verdict());
        }
        return then;
    }

    /** Makes the decision the tip, and returns the verdicts of the fork that it displaces, if any. */
    List<Verdict> adopt(Decision decision) {
        Verdict verdict = decision.verdict();
        roster = rosterAt(verdict.number() - 1).after(verdict);
        List<Decision> tail = decisions.subList(verdict.number() - 1, length());
        List<Verdict> lost = tail.stream().map(Decision::verdict).toList();
        lost.forEach(it -> numbers.remove(it.hash().tag()));
        tail.clear();
        decisions.add(decision);
        tipTag = verdict.hash().tag();
        numbers.put(tipTag, verdict.number());
        return lost;
    }
}
