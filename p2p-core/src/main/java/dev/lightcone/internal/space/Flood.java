package dev.lightcone.internal.space;

import org.agrona.collections.IntArrayList;

/** A breadth-first search along touching cones. Its user decides which neighbours become members. */
public final class Flood {
    private final Cone[] cones;
    private final ConeTree tree;
    private final Relocations relocations;
    private final int[] members;
    private final long[] joinedIn;
    private final IntArrayList neighbours = new IntArrayList();
    private int size;
    private long id;

    Flood(Cone[] cones, ConeTree tree, Relocations relocations) {
        this.cones = cones;
        this.tree = tree;
        this.relocations = relocations;
        members = new int[cones.length];
        joinedIn = new long[cones.length];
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
        if (!contains(actor)) {
            joinedIn[actor] = id;
            members[size++] = actor;
        }
    }

    /**
     * Returns the actors outside the flood whose frontier is at most the tick, and whose cone touches the member's
     * then. The list may repeat an actor, and is valid until the next call. The horizon is left to the caller.
     */
    public IntArrayList neighbours(int member, long tick) {
        neighbours.clear();
        for (Cone probe = cones[member]; probe != null && probe.startTick <= tick; probe = probe.next) {
            tree.search(probe, tick, this);
            relocations.search(probe, tick, this);
        }
        return neighbours;
    }

    /** Adds a member's {@link #neighbours}. */
    public void spreadFrom(int member, long tick) {
        IntArrayList found = neighbours(member, tick);
        for (int i = 0; i < found.size(); i++) {
            add(found.getInt(i));
        }
    }

    Flood start(int actor) {
        id++;
        size = 0;
        add(actor);
        return this;
    }

    long id() {
        return id;
    }

    boolean contains(int actor) {
        return joinedIn[actor] == id;
    }

    void offer(int actor) {
        neighbours.addInt(actor);
    }
}
