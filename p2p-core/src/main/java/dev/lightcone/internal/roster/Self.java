package dev.lightcone.internal.roster;

import dev.lightcone.internal.wire.Seats;

/** This peer's own place in a match. */
public interface Self {
    /** Returns this peer's seat, or -1. */
    int seat();

    /** Returns whether this peer is present, and has the state to act. */
    boolean isActing();

    /** Returns this peer's seat as a set. */
    default long asSet() {
        return seat() < 0 ? 0 : Seats.of(seat());
    }
}
