package dev.lightcone.internal.space;

import java.util.Arrays;
import org.agrona.collections.IntArrayList;

/**
 * For each actor, the few others that could touch it up to some tick, so that most steps need no search of the tree.
 *
 * <p>Stepping only ever shrinks a cone, so whoever doesn't touch at a later tick can't before it. Only a relocation
 * booked meanwhile could, and none of those arrives within a horizon of the lowest frontier.
 */
final class Shortlists {
    private static final int CAPACITY = 16;
    private static final int MIN_LOOKAHEAD_TICKS = 2;
    private static final int MAX_LOOKAHEAD_TICKS = 64;
    private static final int CROWD_RETRY_TICKS = 32;

    private final ConeTree tree;
    private final Query query;
    private final int horizonTicks;
    private final int[] entries;
    private final int[] sizes;
    private final int[] lookaheadTicks;
    private final long[] lastValidTicks;
    private final long[] retryTicks;

    Shortlists(ConeTree tree, Relocations relocations, int actors, int horizonTicks) {
        this.tree = tree;
        this.horizonTicks = horizonTicks;
        query = new Query(tree, relocations, actors);
        entries = new int[actors * CAPACITY];
        sizes = new int[actors];
        lookaheadTicks = new int[actors];
        // Unequal lookaheads keep the lists from all running out in one tick.
        Arrays.setAll(lookaheadTicks, actor -> 8 + actor % 8);
        lastValidTicks = new long[actors];
        retryTicks = new long[actors];
    }

    void forget(int actor) {
        lastValidTicks[actor] = -1;
    }

    /** Returns whether the actor has a list for the tick, having made one if that pays. In a crowd it has none. */
    boolean covers(Cone own, long tick) {
        if (tick > lastValidTicks[own.actor] && tick == own.startTick && tick >= retryTicks[own.actor]) {
            renew(own, tick);
        }
        return tick <= lastValidTicks[own.actor];
    }

    int size(int actor) {
        return sizes[actor];
    }

    int entry(int actor, int index) {
        return entries[actor * CAPACITY + index];
    }

    private void renew(Cone own, long tick) {
        int actor = own.actor;
        int lookahead = lookaheadTicks[actor];
        long lastTick = Math.min(tick + lookahead, tree.oldestTick() + horizonTicks - 1);
        if (lastTick <= tick) {
            return;
        }
        query.excludeOnly(actor);
        IntArrayList found = query.run(own, lastTick, Long.MAX_VALUE, CAPACITY);
        if (found.size() > CAPACITY) {
            lookaheadTicks[actor] = Math.max(MIN_LOOKAHEAD_TICKS, lookahead / 2);
            retryTicks[actor] = tick + (lookahead == MIN_LOOKAHEAD_TICKS ? CROWD_RETRY_TICKS : 1);
            return;
        }
        for (int i = 0; i < found.size(); i++) {
            entries[actor * CAPACITY + i] = found.getInt(i);
        }
        sizes[actor] = found.size();
        lastValidTicks[actor] = lastTick;
        if (found.size() < CAPACITY / 4 && lookahead < MAX_LOOKAHEAD_TICKS) {
            lookaheadTicks[actor] = lookahead + lookahead / 2;
        }
    }
}
