package dev.lightcone.internal;

import java.util.Arrays;

/**
 * How many bytes the fixed fields of a stored message take in each version of its schema. A generated decoder knows
 * only the newest length, and reads a field by the version alone, whether or not the block holds it.
 *
 * <p>The numbers are literals, because a released one never changes. Immutable.
 */
public final class BlockLength {
    private static final int ABSENT = -1;

    /** By version. The last holds for all later ones. */
    private final int[] lengths;

    private BlockLength(int[] lengths) {
        this.lengths = lengths;
    }

    /** Returns the length of a message that first appeared in this version. */
    public static BlockLength since(int version, int bytes) {
        return new BlockLength(new int[] {ABSENT}).grownIn(version, bytes);
    }

    /** Returns a copy in which a later version added fields, and has so many bytes in all. */
    public BlockLength grownIn(int version, int bytes) {
        int last = lengths[lengths.length - 1];
        if (version < lengths.length || bytes <= last) {
            throw new IllegalArgumentException("a block can only grow, and only in a new version");
        }
        int[] grown = Arrays.copyOf(lengths, version + 1);
        Arrays.fill(grown, lengths.length, version, last);
        grown[version] = bytes;
        return new BlockLength(grown);
    }

    /** Returns the length in a version that has the message. */
    public int in(int version) {
        return lengths[Math.min(version, lengths.length - 1)];
    }

    public boolean existsIn(int version) {
        return in(version) != ABSENT;
    }

    /** Returns whether a block of the length that a file states has room for all fields of the file's version. */
    public boolean fits(int statedLength, int version) {
        return existsIn(version) && statedLength >= in(version);
    }
}
