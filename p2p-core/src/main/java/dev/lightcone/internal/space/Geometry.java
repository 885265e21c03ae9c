package dev.lightcone.internal.space;

/** Exact comparison of distances, for any differences of two ints and any limit. */
public final class Geometry {
    /** Three squares of numbers below this add up in a long. */
    private static final long SMALL = 1L << 30;

    private Geometry() {}

    /** Returns whether the vector's length is at most {@code limit}. */
    public static boolean isWithin(long dx, long dy, long dz, long limit) {
        if (((limit - Math.abs(dx)) | (limit - Math.abs(dy)) | (limit - Math.abs(dz))) < 0) {
            return false;
        }
        if (limit < SMALL) {
            return dx * dx + dy * dy + dz * dz <= limit * limit;
        }
        return isWithinIn128Bits(dx, dy, dz, limit);
    }

    /** Returns the vector's length, rounded up. */
    public static long length(long dx, long dy, long dz) {
        long length = (long) Math.sqrt((double) dx * dx + (double) dy * dy + (double) dz * dz);
        while (!isWithin(dx, dy, dz, length)) {
            length++;
        }
        return length;
    }

    private static boolean isWithinIn128Bits(long dx, long dy, long dz, long limit) {
        long lowXy = dx * dx + dy * dy;
        long low = lowXy + dz * dz;
        long high = Math.multiplyHigh(dx, dx) + Math.multiplyHigh(dy, dy) + Math.multiplyHigh(dz, dz);
        high += carry(lowXy, dy * dy) + carry(low, dz * dz);
        long limitHigh = Math.multiplyHigh(limit, limit);
        return high != limitHigh ? high < limitHigh : Long.compareUnsigned(low, limit * limit) <= 0;
    }

    private static int carry(long sum, long addend) {
        return Long.compareUnsigned(sum, addend) < 0 ? 1 : 0;
    }
}
