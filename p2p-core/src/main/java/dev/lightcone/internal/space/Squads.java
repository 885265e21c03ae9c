package dev.lightcone.internal.space;

import java.util.Arrays;
import org.agrona.collections.IntArrayList;

/** The actors that each seat commands, beside its own. They read one action, so they are one island wherever they are. */
final class Squads {
    static final int NOBODY = -1;

    private final IntArrayList[] bySeat;

    Squads(int seats) {
        bySeat = new IntArrayList[seats];
        Arrays.setAll(bySeat, seat -> new IntArrayList());
    }

    IntArrayList of(int seat) {
        return bySeat[seat];
    }

    void enlist(Cone cone, int commander) {
        cone.commander = commander;
        if (commander != NOBODY && commander != cone.actor) {
            bySeat[commander].addInt(cone.actor);
        }
    }

    void discharge(Cone cone) {
        if (cone.commander != NOBODY) {
            bySeat[cone.commander].fastUnorderedRemoveInt(cone.actor);
        }
    }

    void clear() {
        for (IntArrayList squad : bySeat) {
            squad.clear();
        }
    }
}
