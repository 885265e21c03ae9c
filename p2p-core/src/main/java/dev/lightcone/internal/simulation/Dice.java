package dev.lightcone.internal.simulation;

import dev.lightcone.math.RandomStream;
import java.util.List;

/** The chances of a simulation, which are the same on every JVM. */
public final class Dice {
    private final RandomStream stream;

    public Dice(long seed) {
        stream = new RandomStream(seed);
    }

    /** Returns dice whose later rolls don't disturb these. */
    public Dice fork() {
        return new Dice(stream.nextLong());
    }

    public long bits() {
        return stream.nextLong();
    }

    /** Returns a number from 0 up to, but not including, {@code bound}; 0 if that is 0. */
    public long below(long bound) {
        return Math.multiplyHigh(stream.nextLong() >>> 1, 2 * bound);
    }

    /** Returns a number from {@code least} to {@code most}, both included. */
    public int between(int least, int most) {
        return least + (int) below(most - least + 1L);
    }

    public boolean chance(double probability) {
        return probability > 0 && (stream.nextLong() >>> 11) * 0x1p-53 < probability;
    }

    public int oneOf(int... choices) {
        return choices[(int) below(choices.length)];
    }

    public <T> T oneOf(List<T> choices) {
        return choices.get((int) below(choices.size()));
    }
}
