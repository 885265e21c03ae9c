package dev.lightcone.internal.simulation;

import org.agrona.DirectBuffer;

/** Sees every packet on a {@link Fabric}, between addresses. A packet starts at 0, and is valid during the call. */
public interface Wiretap {
    Wiretap NONE = (from, to, packet, length) -> {};

    /** The packet has left its sender; it may yet be lost. */
    void onSent(int from, int to, DirectBuffer packet, int length);

    /** The packet is about to be handed to its receiver. */
    default void onDelivered(int from, int to, DirectBuffer packet, int length) {}
}
