package dev.lightcone.benchmarks.games;

import dev.lightcone.Game;
import dev.lightcone.Turn;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A plain game with a large state, which it saves one number at a time, and a step that costs nothing. */
public final class Tiles implements Game {
    private final int[] tiles;

    public Tiles(int stateBytes) {
        tiles = new int[stateBytes / Integer.BYTES];
    }

    @Override
    public void step(Turn turn) {
        tiles[(int) (turn.tick() % tiles.length)] += (int) Tally.fold(0, turn.input(0));
    }

    @Override
    public void save(DataOutput out) throws IOException {
        for (int tile : tiles) {
            out.writeInt(tile);
        }
    }

    /** Writes the same bytes with no library in between. */
    public void save(ByteBuffer out) {
        for (int tile : tiles) {
            out.putInt(tile);
        }
    }

    @Override
    public void load(DataInput in) throws IOException {
        for (int i = 0; i < tiles.length; i++) {
            tiles[i] = in.readInt();
        }
    }
}
