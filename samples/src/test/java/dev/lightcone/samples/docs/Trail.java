package dev.lightcone.samples.docs;

import java.util.Arrays;

/** One actor's recent positions, so that it can be drawn between ticks. */
final class Trail {
    private final long[] positions = new long[256]; // more ticks than the horizon

    void record(long tick, long position) {
        positions[slot(tick)] = position;
    }

    double at(double time) {
        long tick = (long) time;
        long from = positions[slot(tick)];
        return from + (positions[slot(tick + 1)] - from) * (time - tick);
    }

    void reset(long position) {
        Arrays.fill(positions, position);
    }

    private int slot(long tick) {
        return Math.floorMod(tick, positions.length);
    }
}
