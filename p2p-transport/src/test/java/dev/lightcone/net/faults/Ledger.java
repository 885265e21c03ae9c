package dev.lightcone.net.faults;

import dev.lightcone.Game;
import dev.lightcone.Turn;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Random;

/** A game whose state depends on every input and their order, and is as large as asked. Any seat can end it. */
final class Ledger implements Game {
    static final byte END = -1;

    private final byte[] entries;
    private long digest;

    Ledger(int bytes) {
        entries = new byte[bytes];
        new Random(bytes).nextBytes(entries);
    }

    @Override
    public void step(Turn turn) {
        for (int i = 0; i < turn.size(); i++) {
            ByteBuffer input = turn.input(turn.actor(i));
            byte move = input.hasRemaining() ? input.get() : 0;
            digest = digest * 31 + move;
            if (move == END) {
                turn.end(ByteBuffer.allocate(0));
            }
        }
        entries[(int) (turn.tick() % entries.length)] ^= (byte) digest;
    }

    @Override
    public void save(DataOutput out) throws IOException {
        out.writeLong(digest);
        out.write(entries);
    }

    @Override
    public void load(DataInput in) throws IOException {
        digest = in.readLong();
        in.readFully(entries);
    }
}
