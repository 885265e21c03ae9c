package dev.lightcone.internal.space;

import org.agrona.collections.IntArrayList;

/**
 * A search along touching cones. Its user decides which neighbours become members, and each brings along all that
 * share its commander.
 *
 * <p>It goes depth first: that sweeps up a dense crowd in a few searches, after which the tree has nobody left to test.
 */
public final class Flood {
    private final Cone[] cones;
    private final ActorSet living;
    private final Squads squads;
    private final Query query;
    private final Shortlists shortlists;
    private final int[] members;
    private final int[] unsearched;
    private final IntArrayList listed = new IntArrayList();
    private int size;
    private int unsearchedCount;

    Flood(Cone[] cones, ActorSet living, Squads squads, Query query, Shortlists shortlists) {
        this.living = living;
        this.squads = squads;
        this.cones = cones;
        this.query = query;
        this.shortlists = shortlists;
        members = new int[cones.length];
        unsearched = new int[cones.length];
    }

    public int size() {
        return size;
    }

    /** Returns a member, in the order of joining. */
    public int member(int index) {
        return members[index];
    }

    /** Makes an actor a member, unless it is one. */
    public void add(int actor) {
        if (contains(actor)) {
            return;
        }
        int commander = cones[actor].commander;
        if (commander == Squads.NOBODY) {
            join(actor);
            return;
        }
        IntArrayList squad = squads.of(commander);
        for (int i = 0; i < squad.size(); i++) {
            join(squad.getInt(i));
        }
        join(commander); // Last, and so searched first: if its action is missing, the rest needn't be.
    }

    public boolean hasUnsearched() {
        return unsearchedCount > 0;
    }

    /** Returns a member whose neighbours haven't been asked for. */
    public int nextUnsearched() {
        return unsearched[--unsearchedCount];
    }

    /**
     * Returns the actors outside the flood whose frontier is at most the tick, and whose cone touches the member's
     * then. The list may repeat an actor, and is valid until the next call. The horizon is left to the caller.
     */
    public IntArrayList neighbours(int member, long tick) {
        listed.clear();
        if (size == living.size()) {
            return listed;
        }
        Cone own = cones[member];
        if (!shortlists.covers(own, tick)) {
            return query.run(own, tick, Long.MAX_VALUE, Integer.MAX_VALUE);
        }
        for (int i = 0; i < shortlists.size(member); i++) {
            int other = shortlists.entry(member, i);
            if (!contains(other) && living.contains(other) && own.chainTouches(cones[other], tick)) {
                listed.addInt(other);
            }
        }
        return listed;
    }

    /** Adds the {@link #neighbours} of the next unsearched member. */
    public void spread(long tick) {
        IntArrayList found = neighbours(nextUnsearched(), tick);
        for (int i = 0; i < found.size(); i++) {
            add(found.getInt(i));
        }
    }

    /** Returns the {@link #neighbours} as if no cone had grown for longer than given. */
    IntArrayList cappedNeighbours(int member, long tick, long maxGrowthTicks) {
        return query.run(cones[member], tick, maxGrowthTicks, Integer.MAX_VALUE);
    }

    /** Makes all members unsearched again, for a search at a later tick. */
    void searchAgain() {
        System.arraycopy(members, 0, unsearched, 0, size);
        unsearchedCount = size;
    }

    Flood start(int actor) {
        size = 0;
        unsearchedCount = 0;
        query.excludeNobody();
        add(actor);
        return this;
    }

    public boolean contains(int actor) {
        return query.excludedActors.contains(actor);
    }

    private void join(int actor) {
        query.excludedActors.add(actor);
        members[size++] = actor;
        unsearched[unsearchedCount++] = actor;
    }
}
