package dev.lightcone.internal.wire;

import java.util.ArrayList;
import java.util.List;

/** Sets of seats, each one {@code long}. Walk one with {@code for (long s = set; s != 0; s &= s - 1)}. */
public final class Seats {
    private Seats() {}

    public static long of(int seat) {
        return 1L << seat;
    }

    /** Returns seats 0 to {@code count - 1}. */
    public static long all(int count) {
        return -1L >>> (Long.SIZE - count);
    }

    /** Returns false for the seat -1, which stands for none. */
    public static boolean has(long set, int seat) {
        return seat >= 0 && (set >>> seat & 1) != 0;
    }

    public static long with(long set, int seat, boolean isIn) {
        return isIn ? set | of(seat) : set & ~of(seat);
    }

    public static boolean hasAll(long set, long subset) {
        return (subset & ~set) == 0;
    }

    public static int first(long set) {
        return Long.numberOfTrailingZeros(set);
    }

    public static int count(long set) {
        return Long.bitCount(set);
    }

    /** Lists the seats of one set after another, away from the hot path. */
    public static List<Integer> list(long... sets) {
        List<Integer> seats = new ArrayList<>();
        for (long set : sets) {
            for (long s = set; s != 0; s &= s - 1) {
                seats.add(first(s));
            }
        }
        return seats;
    }

    /** Returns whether {@code part} holds more than half of {@code whole}. */
    public static boolean isMajority(long part, long whole) {
        return 2 * count(part & whole) > count(whole);
    }

    /** Returns whether {@code part} holds at least half of {@code whole}. */
    public static boolean isHalf(long part, long whole) {
        return 2 * count(part & whole) >= count(whole);
    }
}
