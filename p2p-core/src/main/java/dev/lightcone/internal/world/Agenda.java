package dev.lightcone.internal.world;

import java.util.Arrays;

/**
 * Which actors are worth trying to step. Each is either ready at its frontier, or waiting for one blocker, so that a
 * blocked actor costs nothing until that blocker moves.
 *
 * <p>The lists are circular and share two arrays: first the actors, then a head per blocker, then a head per tick.
 */
final class Agenda {
    static final int NONE = -1;

    private final int actors;
    private final int tickSlots;
    private final int[] next;
    private final int[] previous;
    private final int[] blockers;

    Agenda(int actors, int horizonTicks) {
        this.actors = actors;
        tickSlots = Integer.highestOneBit(horizonTicks) * 2;
        next = new int[2 * actors + tickSlots];
        Arrays.setAll(next, node -> node);
        previous = next.clone();
        blockers = new int[actors];
    }

    void setReady(int actor, long frontier) {
        blockers[actor] = NONE;
        append(actor, readyHead(frontier));
    }

    void setWaiting(int actor, int blocker) {
        blockers[actor] = blocker;
        append(actor, actors + blocker);
    }

    /** Takes an actor off the agenda. */
    void remove(int actor) {
        unlink(actor);
        next[actor] = actor;
        previous[actor] = actor;
    }

    /** Returns whom the actor waits for, or {@link #NONE}. */
    int blocker(int actor) {
        return blockers[actor];
    }

    /**
     * Returns an actor that is ready at the tick, or {@link #NONE}. The heads form a ring, so the tick must be from the
     * settled one to a horizon after it, as every frontier is.
     */
    int firstReady(long tick) {
        return first(readyHead(tick));
    }

    /** Returns an actor that waits for the blocker, or {@link #NONE}. */
    int firstWaitingFor(int blocker) {
        return first(actors + blocker);
    }

    private int readyHead(long tick) {
        return 2 * actors + (int) (tick & (tickSlots - 1));
    }

    private int first(int head) {
        return next[head] == head ? NONE : next[head];
    }

    private void unlink(int actor) {
        next[previous[actor]] = next[actor];
        previous[next[actor]] = previous[actor];
    }

    private void append(int actor, int head) {
        unlink(actor);
        previous[actor] = previous[head];
        next[actor] = head;
        next[previous[head]] = actor;
        previous[head] = actor;
    }
}
