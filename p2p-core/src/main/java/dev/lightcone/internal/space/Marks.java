package dev.lightcone.internal.space;

/** A set of small numbers that is cleared in constant time. */
final class Marks {
    private final long[] markedIn;
    private long round = 1;

    Marks(int capacity) {
        markedIn = new long[capacity];
    }

    void clear() {
        round++;
    }

    void add(int number) {
        markedIn[number] = round;
    }

    boolean contains(int number) {
        return markedIn[number] == round;
    }
}
