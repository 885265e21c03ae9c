package dev.lightcone.benchmarks.games;

import dev.lightcone.Copyable;
import dev.lightcone.Turn;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A plain game that shows the number which each seat holds, and counts the work that is done on this instance. */
public final class Mirror implements Copyable<Mirror> {
    private final long[] shown;
    private long ticks;
    private long steps;
    private long copies;

    public Mirror(int seats) {
        shown = new long[seats];
    }

    public long shown(int seat) {
        return shown[seat];
    }

    public long ticks() {
        return ticks;
    }

    public long steps() {
        return steps;
    }

    public long copies() {
        return copies;
    }

    @Override
    public void step(Turn turn) {
        for (int seat = 0; seat < shown.length; seat++) {
            ByteBuffer input = turn.input(seat);
            shown[seat] = input.hasRemaining() ? input.getLong(0) : 0;
        }
        ticks++;
        steps++;
    }

    @Override
    public void copyFrom(Mirror other) {
        System.arraycopy(other.shown, 0, shown, 0, shown.length);
        ticks = other.ticks;
        copies++;
    }

    @Override
    public void save(DataOutput out) throws IOException {
        out.writeLong(ticks);
        for (long number : shown) {
            out.writeLong(number);
        }
    }

    @Override
    public void load(DataInput in) throws IOException {
        ticks = in.readLong();
        for (int seat = 0; seat < shown.length; seat++) {
            shown[seat] = in.readLong();
        }
    }
}
