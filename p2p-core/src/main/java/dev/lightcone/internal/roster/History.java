package dev.lightcone.internal.roster;

import dev.lightcone.internal.wire.Hash;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Int2IntHashMap;

/** The chain of verdicts that this peer holds. Number 0 stands for the start of the match. */
public final class History {
    /** The most verdicts in a match, which bounds the memory that they take. */
    public static final int LIMIT = 65_536;

    private final List<Decision> decisions = new ArrayList<>();
    private final List<Roster> rosters = new ArrayList<>();
    private final Int2IntHashMap numbers = new Int2IntHashMap(-1);
    private Roster roster;
    private int tipTag;

    public History(Roster first) {
        roster = first;
        tipTag = first.hash().tag();
        rosters.add(first);
        numbers.put(tipTag, 0);
    }

    public Roster roster() {
        return roster;
    }

    public Roster rosterAt(int number) {
        return rosters.get(number);
    }

    public Decision decision(int number) {
        return decisions.get(number - 1);
    }

    /** Returns a copy of all decisions, oldest first. */
    public List<Decision> decisions() {
        return List.copyOf(decisions);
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

    public boolean holds(Verdict verdict) {
        return holds(verdict.number(), verdict.hash());
    }

    public boolean holdsParentOf(Verdict verdict) {
        return holds(verdict.number() - 1, verdict.parent());
    }

    /** Makes the decision the tip. It displaces all that followed its parent. */
    public void adopt(Decision decision) {
        int number = decision.verdict().number();
        Roster next = rosterAt(number - 1).after(decision.verdict());
        truncate(number - 1);
        decisions.add(decision);
        rosters.add(next);
        roster = next;
        tipTag = next.hash().tag();
        numbers.put(tipTag, number);
    }

    /** Goes back to what {@link #decisions()} once returned. */
    public void returnTo(List<Decision> earlier) {
        earlier.stream().filter(decision -> !holds(decision.verdict())).forEachOrdered(this::adopt);
        truncate(earlier.size());
    }

    private void truncate(int length) {
        while (length() > length) {
            numbers.remove(rosters.remove(length()).hash().tag());
            decisions.remove(length() - 1);
        }
        roster = rosterAt(length);
        tipTag = roster.hash().tag();
    }

    private boolean holds(int number, Hash hash) {
        return number <= length() && rosterAt(number).hash().equals(hash);
    }
}
