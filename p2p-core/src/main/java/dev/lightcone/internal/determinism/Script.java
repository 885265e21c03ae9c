package dev.lightcone.internal.determinism;

import dev.lightcone.Turn;
import dev.lightcone.internal.world.Actions;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;

/** Every seat's action for every tick. An empty one stands for an absent seat. The profiles are the setup's. */
final class Script implements Actions, Serializable {
    private static final long serialVersionUID = 1;

    private final List<byte[][]> rows = new ArrayList<>();
    private final List<Turn.Presence> absences = new ArrayList<>();

    /** Adds a tick, in which the seats without an action are absent in this way. */
    void add(byte[][] actionsBySeat, Turn.Presence absence) {
        rows.add(actionsBySeat);
        absences.add(absence);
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

    @Override
    public Turn.Presence absence(int seat, long tick) {
        return absences.get((int) tick);
    }
}
