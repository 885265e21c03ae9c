package dev.lightcone.internal.space;

/** A set of actors' numbers, to be walked in order. A long run of numbers that aren't in it costs next to nothing. */
public final class ActorSet {
    public static final int NONE = -1;

    private final long[] words;
    /** Bit n says that word n isn't empty. */
    private final long[] summary;

    private int size;

    public ActorSet(int capacity) {
        words = new long[capacity / Long.SIZE + 1];
        summary = new long[words.length / Long.SIZE + 1];
    }

    public int size() {
        return size;
    }

    public boolean contains(int actor) {
        return actor >= 0 && actor >> 6 < words.length && (words[actor >> 6] & (1L << actor)) != 0;
    }

    public void add(int actor) {
        size += contains(actor) ? 0 : 1;
        words[actor >> 6] |= 1L << actor;
        summary[actor >> 12] |= 1L << (actor >> 6);
    }

    public void remove(int actor) {
        size -= contains(actor) ? 1 : 0;
        words[actor >> 6] &= ~(1L << actor);
        if (words[actor >> 6] == 0) {
            summary[actor >> 12] &= ~(1L << (actor >> 6));
        }
    }

    public void clear() {
        for (int actor = next(0); actor != NONE; actor = next(actor + 1)) {
            remove(actor);
        }
    }

    /** Returns the lowest member from this number on, which is at most the capacity; or {@link #NONE}. */
    public int next(int from) {
        long rest = words[from >> 6] & (-1L << from);
        if (rest != 0) {
            return (from & -Long.SIZE) + Long.numberOfTrailingZeros(rest);
        }
        int word = (from >> 6) + 1;
        long mask = -1L << word;
        for (int group = word >> 6; group < summary.length; group++, mask = -1) {
            if ((summary[group] & mask) != 0) {
                word = group * Long.SIZE + Long.numberOfTrailingZeros(summary[group] & mask);
                return word * Long.SIZE + Long.numberOfTrailingZeros(words[word]);
            }
        }
        return NONE;
    }
}
