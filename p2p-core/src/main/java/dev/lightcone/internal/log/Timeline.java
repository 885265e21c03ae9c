package dev.lightcone.internal.log;

import dev.lightcone.internal.wire.Tape;
import java.util.Arrays;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** One seat's actions by tick, across all its stints. An empty action stands for a tick of absence. */
public final class Timeline {
    private static final byte[] ABSENT = {};

    private final Tape tape = new Tape();
    private long[] starts = new long[64];
    private long first;
    private long next;
    /** The seat is absent from {@link #next} up to here. Those ticks take no room until an action follows them. */
    private long presentFrom = Long.MAX_VALUE;

    private long held = Long.MAX_VALUE;

    /** Starts at a tick, absent. */
    Timeline(long tick) {
        first = tick;
        next = tick;
    }

    /** Returns the oldest tick kept. */
    public long first() {
        return first;
    }

    /** Returns the first tick not stored. */
    public long next() {
        return next;
    }

    public boolean isKnown(long tick) {
        return (tick < next || tick < presentFrom) && tick >= first && tick < held;
    }

    /** Returns whether a verdict under way may change the seat's presence in this tick. */
    public boolean isHeld(long tick) {
        return tick >= held;
    }

    /** Returns whether both have the same bytes for the tick, or both none. */
    public boolean hasSameAction(Timeline other, long tick) {
        UnsafeBuffer own = new UnsafeBuffer(0, 0);
        UnsafeBuffer theirs = new UnsafeBuffer(0, 0);
        return read(tick, own) == other.read(tick, theirs) && own.compareTo(theirs) == 0;
    }

    /** Points the view at a known action, or returns false if the seat is absent. */
    boolean read(long tick, DirectBuffer view) {
        if (tick < first || tick >= next) {
            return false;
        }
        long start = starts[(int) tick & (starts.length - 1)];
        int length = (int) (startOf(tick + 1) - start);
        if (length > 0) {
            view.wrap(tape.array(), tape.index(start), length);
        }
        return length > 0;
    }

    /** Copies a stored action to the start of the array, and returns its length. */
    int copy(long tick, byte[] out) {
        int length = length(tick);
        System.arraycopy(tape.array(), tape.index(startOf(tick)), out, 0, length);
        return length;
    }

    /** Returns whether the newest action has these bytes. */
    boolean endsWith(byte[] action, int offset, int length) {
        int end = tape.index(tape.end());
        return next > presentFrom
                && length(next - 1) == length
                && Arrays.equals(action, offset, offset + length, tape.array(), end - length, end);
    }

    int length(long tick) {
        return tick < first || tick >= next ? 0 : (int) (startOf(tick + 1) - startOf(tick));
    }

    long byteCountFrom(long tick) {
        return tape.end() - startOf(Math.max(first, Math.min(tick, next)));
    }

    /** Adds a present seat's next action. */
    void add(byte[] action, int offset, int length) {
        while (next < presentFrom) {
            append(ABSENT, 0, 0);
        }
        append(action, offset, length);
    }

    /** Stores the next tick as it is. */
    void append(byte[] action, int offset, int length) {
        open();
        tape.append(action, offset, length);
    }

    /** Adds the previous tick's action again, or returns false if there is none. */
    boolean repeat() {
        int length = next > presentFrom ? length(next - 1) : 0;
        if (length > 0) {
            open();
            tape.repeat(length);
        }
        return length > 0;
    }

    void absentFrom(long tick) {
        presentFrom = Long.MAX_VALUE;
        if (tick < next) {
            tape.truncate(startOf(Math.max(tick, first)));
            next = Math.max(tick, first);
        }
    }

    void presentFrom(long tick) {
        presentFrom = tick;
    }

    void holdAt(long tick) {
        held = Math.min(held, tick);
    }

    void release() {
        held = Long.MAX_VALUE;
    }

    void discardBefore(long tick) {
        next = Math.max(next, Math.min(tick, presentFrom));
        first = Math.max(first, Math.min(tick, next));
        tape.discardBefore(startOf(first));
    }

    private long startOf(long tick) {
        return tick == next ? tape.end() : starts[(int) tick & (starts.length - 1)];
    }

    private void open() {
        if (next - first == starts.length) {
            long[] larger = new long[2 * starts.length];
            for (long tick = first; tick < next; tick++) {
                larger[(int) tick & (larger.length - 1)] = startOf(tick);
            }
            starts = larger;
        }
        starts[(int) next++ & (starts.length - 1)] = tape.end();
    }
}
