package dev.lightcone.samples.arena;

import java.awt.geom.Point2D;
import java.util.Arrays;
import java.util.Optional;

/**
 * A fighter's recent positions, to draw it at its render time. Steps write it, because a far fighter is stepped many
 * ticks between two frames. No step reads it, so it isn't saved.
 */
final class Trail {
    private static final int TICKS = 256;

    private final long[] ticks = new long[TICKS];
    private final int[] xs = new int[TICKS];
    private final int[] ys = new int[TICKS];

    Trail() {
        clear();
    }

    void clear() {
        Arrays.fill(ticks, -1);
    }

    /** Notes the position at the start of a tick. */
    void add(long tick, int x, int y) {
        int slot = slot(tick);
        ticks[slot] = tick;
        xs[slot] = x;
        ys[slot] = y;
    }

    /** Returns the position at a moment, or nothing if the trail doesn't cover it. */
    Optional<Point2D> at(double moment) {
        long tick = (long) moment;
        int from = slot(tick);
        int to = slot(tick + 1);
        if (moment < 0 || ticks[from] != tick) {
            return Optional.empty();
        }
        int dx = xs[to] - xs[from];
        int dy = ys[to] - ys[from];
        boolean walked = ticks[to] == tick + 1 && Math.hypot(dx, dy) <= Fighter.SPEED;
        double share = walked ? moment - (double) tick : 0;
        return Optional.of(new Point2D.Double(xs[from] + share * dx, ys[from] + share * dy));
    }

    private static int slot(long tick) {
        return (int) (tick & (TICKS - 1));
    }
}
