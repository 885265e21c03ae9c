package dev.lightcone.protocol;

import dev.lightcone.Game;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A plain game that remembers what each seat did, and allocates nothing unless there are commands. */
class Tally implements Game {
    /** The command that ends the match. */
    static final int END = -1;

    final int seats;
    final long[] hashes;
    final long[] presentTicks;
    final long[] lastPresentTick;
    final List<List<Integer>> commands = new ArrayList<>();

    /** The tick in which a bit of seat 1 flips, unless a state is loaded first. */
    long glitchTick = -1;

    /** The tick in which this copy alone ends the match. A load cures that too. */
    long endTick = -1;

    /** Off for a test in which actions may hold any bytes. */
    boolean readsActions = true;

    Tally(Setup setup) {
        seats = setup.seats();
        hashes = new long[seats];
        presentTicks = new long[seats];
        lastPresentTick = new long[seats];
        Arrays.fill(lastPresentTick, -1);
        for (int seat = 0; seat < seats; seat++) {
            commands.add(new ArrayList<>());
        }
    }

    static ByteBuffer number(int value) {
        return ByteBuffer.allocate(Integer.BYTES).putInt(0, value);
    }

    @Override
    public void step(Turn turn) {
        if (turn.tick() == endTick) {
            turn.end(number(-1));
        }
        for (int i = 0; readsActions && i < turn.size(); i++) {
            int seat = turn.actor(i);
            ByteBuffer input = turn.input(seat);
            hashes[seat] = hashes[seat] * 31 + (input.hasRemaining() ? input.getInt() : 0) + turn.size();
            hashes[seat] ^= turn.tick() == glitchTick && seat == 1 ? 1 : 0;
            if (turn.isPresent(seat)) {
                presentTicks[seat]++;
                lastPresentTick[seat] = turn.tick();
            }
            for (int c = 0; c < turn.commandCount(seat); c++) {
                int command = turn.command(seat, c).getInt();
                commands.get(seat).add(command);
                if (command == END) {
                    turn.end(number(seat));
                }
            }
        }
    }

    @Override
    public void save(DataOutput out) throws IOException {
        for (int seat = 0; seat < seats; seat++) {
            out.writeLong(hashes[seat]);
            out.writeLong(presentTicks[seat]);
            out.writeLong(lastPresentTick[seat]);
            List<Integer> run = commands.get(seat);
            out.writeInt(run.size());
            for (int i = 0; i < run.size(); i++) {
                out.writeInt(run.get(i));
            }
        }
    }

    @Override
    public void load(DataInput in) throws IOException {
        glitchTick = -1;
        endTick = -1;
        for (int seat = 0; seat < seats; seat++) {
            hashes[seat] = in.readLong();
            presentTicks[seat] = in.readLong();
            lastPresentTick[seat] = in.readLong();
            commands.get(seat).clear();
            for (int left = in.readInt(); left > 0; left--) {
                commands.get(seat).add(in.readInt());
            }
        }
    }

    @Override
    public String dump() {
        return IntStream.range(0, seats)
                .mapToObj(seat -> "hash" + seat + "=" + hashes[seat] + "\npresent" + seat + "=" + presentTicks[seat])
                .collect(Collectors.joining("\n"));
    }
}
