package dev.lightcone.net.internal.crypto;

/** Accepts each counter once, in any order within a window behind the highest. */
final class ReplayWindow {
    private static final int WORDS = 32;

    /** The word that holds the highest counter is only partly behind it. */
    static final int SIZE = (WORDS - 1) * Long.SIZE;

    private final long[] seen = new long[WORDS];
    private long highest;

    boolean isFresh(long counter) {
        return counter > highest || (highest - counter < SIZE && (seen[word(counter)] & (1L << counter)) == 0);
    }

    /** Records a fresh counter, once its datagram has proved authentic. */
    void add(long counter) {
        long newWords = Math.min(WORDS, counter / Long.SIZE - highest / Long.SIZE);
        for (int i = 1; i <= newWords; i++) {
            seen[(word(highest) + i) % WORDS] = 0;
        }
        highest = Math.max(highest, counter);
        seen[word(counter)] |= 1L << counter;
    }

    private static int word(long counter) {
        return (int) (counter / Long.SIZE % WORDS);
    }
}
