package dev.lightcone.internal.world;

import org.agrona.DirectBuffer;

/** The seats' actions by tick, as the simulation reads them. Each is well-formed, in the layout of action.xml. */
public interface Actions {
    /** Returns whether the seat's action for the tick has arrived, or the seat is known to be absent in it. */
    boolean isKnown(int seat, long tick);

    /** Points {@code view} at a known action, until the next action arrives. Returns false if the seat is absent. */
    boolean read(int seat, long tick, DirectBuffer view);
}
