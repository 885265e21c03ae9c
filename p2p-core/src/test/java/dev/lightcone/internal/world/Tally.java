package dev.lightcone.internal.world;

import dev.lightcone.Game;
import dev.lightcone.Turn;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** A plain game that folds every input, command and random number into one. */
public class Tally implements Game {
    public long sum;

    @Override
    public void step(Turn turn) {
        for (int actor = 0; actor < turn.size(); actor++) {
            sum = sum * 31 + turn.input(actor).hashCode() + turn.random(actor).nextLong();
            for (int i = 0; i < turn.commandCount(actor); i++) {
                sum = sum * 31 + turn.command(actor, i).hashCode();
            }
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
