package dev.lightcone.internal.world;

import org.agrona.DirectBuffer;

/** The actions to which this peer is bound, but which it hasn't revealed. */
public interface OwnActions {
    boolean isSecret(int seat, long tick);

    /** Points {@code view} at such an action, until the next one is bound. */
    void readSecret(long tick, DirectBuffer view);
}
