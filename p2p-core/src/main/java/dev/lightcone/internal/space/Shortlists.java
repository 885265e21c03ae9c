package dev.lightcone.internal.space;

import java.util.Arrays;
import java.util.function.LongSupplier;
import org.agrona.collections.IntArrayList;

/**
 * For each actor, the few others that could touch it up to some tick, so that most steps need no search of the tree.
 *
 * <p>Stepping only ever shrinks a cone, so whoever doesn't touch at a later tick can't before it. A relocation or
 * a spawn of the world's that is booked meanwhile could, but none of those arrives within a horizon of the settled tick.
 * A child is added to the lists that it may concern.
 */
final class Shortlists {
    private static final int CAPACITY = 16;
    private static final int MIN_LOOKAHEAD_TICKS = 2;
    private static final int MAX_LOOKAHEAD_TICKS = 64;
    private static final int CROWD_RETRY_TICKS = 32;

    private final Cone[] cones;
    private final LongSupplier settledTick;
    private final Marks listed;
    private final Query query;
    private final int horizonTicks;
    private final int[] entries;
    private final int[] sizes;
    private final int[] lookaheadTicks;
    private final long[] lastValidTicks;
    private final long[] retryTicks;
    private long lastValidTick = -1;

    Shortlists(Cone[] cones, ConeTree tree, Relocations relocations, LongSupplier settledTick, int horizonTicks) {
        int actors = cones.length;
        this.cones = cones;
        this.settledTick = settledTick;
        listed = new Marks(actors);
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

    void forgetAll() {
        listed.clear();
        lastValidTick = -1;
    }

    void forget(int actor) {
        lastValidTicks[actor] = -1;
    }

    void onBirth(Cone child) {
        if (lastValidTick < child.startTick) {
            return;
        }
        IntArrayList found = search(child, lastValidTick, Integer.MAX_VALUE);
        for (int i = 0; i < found.size(); i++) {
            int other = found.getInt(i);
            if (listed.contains(other) && child.chainTouches(cones[other], lastValidTicks[other])) {
                if (sizes[other] == CAPACITY) {
                    forget(other);
                } else {
                    entries[other * CAPACITY + sizes[other]++] = child.actor;
                }
            }
        }
    }

    /** Returns whether the actor has a list for the tick, having made one if that pays. In a crowd it has none. */
    boolean covers(Cone own, long tick) {
        if (!isValid(own.actor, tick) && tick == own.startTick && tick >= retryTicks[own.actor]) {
            renew(own, tick);
        }
        return isValid(own.actor, tick);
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
        long lastTick = Math.min(tick + lookahead, settledTick.getAsLong() + horizonTicks - 1);
        if (lastTick <= tick) {
            return;
        }
        IntArrayList found = search(own, lastTick, CAPACITY);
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
        listed.add(actor);
        lastValidTick = Math.max(lastValidTick, lastTick);
        if (found.size() < CAPACITY / 4 && lookahead < MAX_LOOKAHEAD_TICKS) {
            lookaheadTicks[actor] = lookahead + lookahead / 2;
        }
    }

    private boolean isValid(int actor, long tick) {
        return tick <= lastValidTicks[actor] && listed.contains(actor);
    }

    private IntArrayList search(Cone own, long tick, int limit) {
        query.excludeNobody();
        query.excludedActors.add(own.actor);
        return query.run(own, tick, Long.MAX_VALUE, limit);
    }
}
