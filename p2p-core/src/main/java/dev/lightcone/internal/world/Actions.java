package dev.lightcone.internal.world;

import dev.lightcone.Profile;
import dev.lightcone.Turn;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** The seats' actions by tick, as the simulation reads them. Each is well-formed, in the layout of action.xml. */
public interface Actions {
    /** Returns whether the seat's action for the tick has arrived, or the seat is known to be absent in it. */
    boolean isKnown(int seat, long tick);

    /** Points {@code view} at a known action, until the next action arrives. Returns false if the seat is absent. */
    boolean read(int seat, long tick, DirectBuffer view);

    /**
     * Returns how the seat is absent, in a tick for which {@link #read} says that it is. For a tick that isn't known, a
     * source that is predicted returns what the verdicts so far say, which may be that the seat is present.
     */
    default Turn.Presence absence(int seat, long tick) {
        return Turn.Presence.ABSENT;
    }

    /** Returns the profile of the seat's owner in a known tick, or null if that is the one in the setup. */
    default @Nullable Profile profile(int seat, long tick) {
        return null;
    }
}
