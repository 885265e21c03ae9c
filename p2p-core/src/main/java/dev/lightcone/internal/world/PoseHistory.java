package dev.lightcone.internal.world;

import dev.lightcone.internal.Varints;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** One actor's poses at the start of its last ticks. */
final class PoseHistory {
    /** A moment counts in 1/256 ticks, like an action's view lag. */
    static final int FRACTION_BITS = 8;

    private static final int WHOLE = 1 << FRACTION_BITS;
    private static final int FRACTION_MASK = WHOLE - 1;

    private final int poseLength;
    private final long[] poses;

    /** Whether the actor jumped in the tick, in which case it was never between that pose and the next. */
    private final boolean[] jumped;

    PoseHistory(int poseLength, int pastTicks) {
        this.poseLength = poseLength;
        jumped = new boolean[pastTicks + 1];
        poses = new long[jumped.length * poseLength];
    }

    void record(long tick, long[] pose, boolean jumps) {
        int slot = slot(tick);
        System.arraycopy(pose, 0, poses, slot * poseLength, poseLength);
        jumped[slot] = jumps;
    }

    void fill(long[] pose) {
        for (int slot = 0; slot < jumped.length; slot++) {
            record(slot, pose, false);
        }
    }

    void interpolate(long moment, long[] out) {
        int before = slot(moment >> FRACTION_BITS);
        int after = slot((moment >> FRACTION_BITS) + 1);
        int fraction = jumped[before] ? 0 : (int) (moment & FRACTION_MASK);
        for (int i = 0; i < poseLength; i++) {
            out[i] = between(poses[before * poseLength + i], poses[after * poseLength + i], fraction);
        }
    }

    void copyFrom(PoseHistory other) {
        System.arraycopy(other.poses, 0, poses, 0, poses.length);
        System.arraycopy(other.jumped, 0, jumped, 0, jumped.length);
    }

    /** Writes what a step at the tick can rewind to. Differences keep the history of a slow actor small. */
    void save(DataOutput out, long tick, Varints scratch) throws IOException {
        int previous = -1;
        for (long past = oldest(tick); past < tick; past++) {
            int slot = slot(past);
            scratch.add(jumped[slot] ? 1 : 0);
            for (int i = 0; i < poseLength; i++) {
                scratch.add(poses[slot * poseLength + i] - base(previous, i));
            }
            previous = slot;
        }
        scratch.flush(out);
    }

    void load(DataInput in, long tick) throws IOException {
        int previous = -1;
        for (long past = oldest(tick); past < tick; past++) {
            int slot = slot(past);
            jumped[slot] = Varints.read(in) != 0;
            for (int i = 0; i < poseLength; i++) {
                poses[slot * poseLength + i] = base(previous, i) + Varints.read(in);
            }
            previous = slot;
        }
    }

    private long base(int previousSlot, int index) {
        return previousSlot < 0 ? 0 : poses[previousSlot * poseLength + index];
    }

    private long oldest(long tick) {
        return Math.max(0, tick - (jumped.length - 1));
    }

    private int slot(long tick) {
        return (int) (tick % jumped.length);
    }

    /** Weighs the high and the low bits apart, so that no two longs overflow. Rounds to the nearest. */
    private static long between(long from, long to, int fraction) {
        long high = (from >> FRACTION_BITS) * (WHOLE - fraction) + (to >> FRACTION_BITS) * fraction;
        long low = (from & FRACTION_MASK) * (WHOLE - fraction) + (to & FRACTION_MASK) * fraction;
        return high + ((low + WHOLE / 2) >> FRACTION_BITS);
    }
}
