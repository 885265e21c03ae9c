package dev.lightcone.internal.world;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.function.BooleanSupplier;

/** What differs between a plain and a spatial {@link World}, which documents these methods. */
sealed interface Simulation permits PlainSimulation, SpatialSimulation {
    int actors();

    long frontier(int actor);

    /** Returns the settled instance's progress. */
    Progress progress();

    Checksums checksums();

    int advance(long dueTick, BooleanSupplier hasTime);

    long seatsInReach(int seat, long tick);

    void ticksUntilReach(int seat, long nowTick, int[] maxStaleness, int limit, int[] out);

    void savePending(DataOutput out) throws IOException;

    void load(DataInput in) throws IOException;
}
