package dev.lightcone.internal.determinism;

import dev.lightcone.internal.world.Actions;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;

/** Every seat's action for every tick. An empty one stands for an absent seat. */
final class Script implements Actions, Serializable {
    private static final long serialVersionUID = 1;

    private final List<byte[][]> rows = new ArrayList<>();

    void add(byte[][] actionsBySeat) {
        rows.add(actionsBySeat);
    }

    @Override
    public boolean isKnown(int seat, long tick) {
        return tick < rows.size();
    }

    @Override
    public boolean read(int seat, long tick, DirectBuffer view) {
        view.wrap(rows.get((int) tick)[seat]);
        return view.capacity() > 0;
    }
}
