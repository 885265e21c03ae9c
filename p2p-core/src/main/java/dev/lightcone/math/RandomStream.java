package dev.lightcone.math;

/** Random numbers that are the same on every JVM and in every release: SplitMix64. For one thread. */
public final class RandomStream {
    private long state;

    public RandomStream(long seed) {
        state = seed;
    }

    /** Returns the seed from which a stream would go on as this one does: what a game saves. */
    public long state() {
        return state;
    }

    /** Starts again from a seed, or from a saved {@link #state()}. */
    public void reset(long seed) {
        state = seed;
    }

    /** Returns 64 random bits. */
    public long nextLong() {
        state += 0x9E3779B97F4A7C15L;
        long z = (state ^ (state >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }

    /** Returns a number from 0 up to, but not including, {@code bound}. */
    public int nextInt(int bound) {
        if (bound <= 0) {
            throw new IllegalArgumentException("bound must be positive, but is " + bound);
        }
        return (int) Math.multiplyHigh(nextLong() >>> 1, 2L * bound);
    }

    public boolean nextBoolean() {
        return nextLong() < 0;
    }
}
