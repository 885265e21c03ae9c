package dev.lightcone.net;

import dev.lightcone.Game;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;

/** The smallest game whose state depends on every seat's input. */
public final class Tally implements Game {
    long sum;

    public Tally(Setup setup) {}

    @Override
    public void step(Turn turn) {
        for (int i = 0; i < turn.size(); i++) {
            ByteBuffer input = turn.input(turn.actor(i));
            sum += input.hasRemaining() ? input.get() : 0;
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
}
