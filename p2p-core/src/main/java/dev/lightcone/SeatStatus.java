package dev.lightcone;

import java.time.Duration;

/**
 * A live view of one seat and of this peer's link to it. The link's figures are zero for this peer's own seat, and
 * in the lobby.
 *
 * <p>Read it on the polling thread. Only the library implements this interface, so it may gain methods.
 */
public interface SeatStatus {
    /** Whether a seat acts, by the latest verdict. */
    enum Presence {
        /** Nobody has taken the seat. */
        FREE,
        PRESENT,
        /** Nobody waits for the seat; it may return. */
        ABSENT,
        /** Absent for good. */
        EVICTED
    }

    /** What this peer's next tick lacks from a seat. Later releases may add more. */
    enum Wait {
        NOTHING,
        /** The seat hasn't bound itself to an action: in a turn-based match, its player is thinking. */
        COMMITMENT,
        /** The seat is bound, but its action hasn't arrived. */
        REVEAL,
        /** The peers are agreeing on whether the seat is present. */
        VERDICT
    }

    /** Why a seat is slow, if it is. Later releases may add more. */
    enum Health {
        GOOD,
        /** Its round trip with jitter is over 250 ms, or it loses over a tenth of its packets. */
        SLOW_LINK,
        /** It polls less than half as often as ticks (or 30 frames a second) come, or can't step as fast. */
        SLOW_CPU,
        /** Nothing has arrived from it for a second. */
        SILENT
    }

    Presence presence();

    /** Returns the seat's profile, which for a late joiner differs from {@link Setup#profile}. */
    Profile profile();

    /** Returns 32 hex digits that name the owner's identity in every match, and that nobody else can show; else empty. */
    default String fingerprint() {
        return "";
    }

    /** Returns whether this peer is stalled on the seat, and why. */
    Wait waitingFor();

    Health health();

    /**
     * Returns whether the seat's actor shared this peer's island in the last tick that this peer stepped; for this
     * peer's own seat, whether any other did.
     */
    boolean isInLockstep();

    Duration roundTrip();

    Duration jitter();

    /** Returns the share of the seat's recent packets that were lost, from 0 to 1. */
    double loss();

    /** Returns the bytes sent to the seat, before encryption and the headers of Aeron, UDP and IP. */
    long bytesSent();

    /** Returns the bytes received from the seat, counted like {@link #bytesSent()}. */
    long bytesReceived();

    /** Returns the seat's input delay, in ticks. */
    int inputDelay();

    /** Returns how many due ticks the seat's peer has yet to step for its own actor, up to 255. */
    int ticksBehind();
}
