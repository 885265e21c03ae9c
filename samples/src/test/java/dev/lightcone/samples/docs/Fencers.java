package dev.lightcone.samples.docs;

import dev.lightcone.Copyable;
import dev.lightcone.Guesser;
import dev.lightcone.Turn;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;

/** The game of docs/prediction.md: two fencers who walk and lunge. */
final class Fencers implements Copyable<Fencers>, Guesser {
    static final int FORWARD = 1;
    static final int LUNGE = 2;

    final int[] places = new int[2];

    @Override
    public void step(Turn turn) {
        for (int seat = 0; seat < places.length; seat++) {
            ByteBuffer input = turn.input(seat);
            int keys = input.hasRemaining() ? input.get() : 0;
            places[seat] += (keys & FORWARD) + ((keys & LUNGE) == 0 ? 0 : 20);
        }
    }

    @Override
    public void copyFrom(Fencers other) {
        System.arraycopy(other.places, 0, places, 0, places.length);
    }

    @Override
    public void guess(int seat, int ticksAhead, ByteBuffer input) {
        if (input.hasRemaining()) {
            input.put(0, (byte) (input.get(0) & ~LUNGE)); // they keep walking, but a lunge is a single press
        }
    }

    @Override
    public void save(DataOutput out) throws IOException {
        out.writeInt(places[0]);
        out.writeInt(places[1]);
    }

    @Override
    public void load(DataInput in) throws IOException {
        places[0] = in.readInt();
        places[1] = in.readInt();
    }
}
