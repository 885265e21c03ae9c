package dev.lightcone.internal.world;

import dev.lightcone.Game;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** What differs between a plain and a spatial {@link World}, which documents these methods. */
sealed interface Simulation permits PlainSimulation, SpatialSimulation {
    int actors();

    /** Returns what steps the live instance. Its progress is the settled one's. */
    Stepper live();

    /** Returns what steps one more instance. */
    Stepper branch(Game game, Actions actions, World.Observer observer);

    Checksums checksums();

    void ticksUntilReach(int seat, long nowTick, int[] maxStaleness, int limit, int[] out);

    void savePending(DataOutput out) throws IOException;

    void load(DataInput in) throws IOException;
}
