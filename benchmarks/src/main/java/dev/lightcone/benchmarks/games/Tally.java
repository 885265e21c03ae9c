package dev.lightcone.benchmarks.games;

import dev.lightcone.Game;
import dev.lightcone.Turn;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;

/** The smallest plain game that still reads every byte of input: it folds them into one number. */
public final class Tally implements Game {
    private long sum;

    @Override
    public void step(Turn turn) {
        for (int seat = 0; seat < turn.size(); seat++) {
            sum = fold(sum, turn.input(seat));
        }
    }

    @Override
    public void save(DataOutput out) throws IOException {
        out.writeLong(sum);
    }

    @Override
    public void load(DataInput in) throws IOException {
        sum = in.readLong();
    }

    static long fold(long sum, ByteBuffer input) {
        return input.remaining() == Long.BYTES ? 31 * sum + input.getLong(0) : sum;
    }
}
