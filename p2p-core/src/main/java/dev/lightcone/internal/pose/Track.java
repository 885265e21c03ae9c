package dev.lightcone.internal.pose;

import dev.lightcone.internal.time.Timings;
import java.util.Arrays;

/**
 * One actor's poses at the start of its recent ticks. A correction overwrites some of them, and so moves the point that
 * was last drawn. The difference is added to what is drawn from then on, and fades.
 */
final class Track {
    private static final long NO_TICK = -1;

    private final int length;
    private final long maxChange;
    private final long[] ticks;
    private final long[] poses;

    /** How often the actor has jumped up to each tick. It was never between two poses whose counts differ. */
    private final int[] jumps;

    private final boolean[] isArriving;

    private final double[] raw;
    private final double[] drawn;
    private final double[] offset;
    private double drawnMoment = NO_TICK;
    private int drawnJumps;
    private long drawnNs;

    Track(int length, int keptTicks, long maxChange) {
        this.length = length;
        this.maxChange = maxChange;
        ticks = new long[keptTicks];
        Arrays.fill(ticks, NO_TICK);
        poses = new long[keptTicks * length];
        jumps = new int[keptTicks];
        isArriving = new boolean[keptTicks];
        raw = new double[length];
        drawn = new double[length];
        offset = new double[length];
    }

    boolean has(long tick) {
        return tick >= 0 && ticks[slot(tick)] == tick;
    }

    /** Notes the pose at the start of a tick, and whether that tick's step relocates the actor. */
    void record(long tick, long[] pose, boolean arrives) {
        int slot = slot(tick);
        jumps[slot] = has(tick - 1) ? jumps[slot(tick - 1)] + (isJump(slot(tick - 1), pose) ? 1 : 0) : drawnJumps;
        ticks[slot] = tick;
        isArriving[slot] = arrives;
        System.arraycopy(pose, 0, poses, slot * length, length);
    }

    void forgetBefore(long tick) {
        for (int slot = 0; slot < ticks.length; slot++) {
            ticks[slot] = ticks[slot] < tick ? NO_TICK : ticks[slot];
        }
    }

    /** Fills as much of {@code out} as a pose has numbers. The frontier's pose must be here. */
    void draw(double moment, long frontier, long nowNs, double[] out) {
        boolean isSteady = has((long) drawnMoment) && sample(drawnMoment, frontier) == drawnJumps;
        double fade = Math.exp((double) (drawnNs - nowNs) / Timings.SMOOTHING_NS);
        for (int i = 0; i < length; i++) {
            offset[i] = isSteady ? (offset[i] + drawn[i] - raw[i]) * fade : 0;
        }
        int count = sample(moment, frontier);
        if (count != drawnJumps) {
            Arrays.fill(offset, 0);
        }
        System.arraycopy(raw, 0, drawn, 0, length);
        drawnMoment = moment;
        drawnJumps = count;
        drawnNs = nowNs;
        for (int i = 0; i < Math.min(length, out.length); i++) {
            out[i] = raw[i] + offset[i];
        }
    }

    /** Sets {@link #raw} to the pose at a moment, or the first one kept after it, and returns the jumps before it. */
    private int sample(double moment, long frontier) {
        long tick = Math.min(Math.max((long) moment, frontier - ticks.length), frontier);
        while (!has(tick)) {
            tick++;
        }
        int from = slot(tick);
        int to = slot(tick + 1);
        boolean moves = tick < frontier && has(tick + 1) && jumps[to] == jumps[from];
        double share = moves ? Math.max(0, moment - (double) tick) : 0;
        for (int i = 0; i < length; i++) {
            double start = (double) poses[from * length + i];
            raw[i] = start + share * ((double) poses[to * length + i] - start);
        }
        return jumps[from];
    }

    private boolean isJump(int previous, long[] pose) {
        boolean isJump = isArriving[previous];
        for (int i = 0; i < length; i++) {
            isJump |= Math.abs((double) pose[i] - (double) poses[previous * length + i]) > (double) maxChange;
        }
        return isJump;
    }

    private int slot(long tick) {
        return (int) (tick % ticks.length);
    }
}
