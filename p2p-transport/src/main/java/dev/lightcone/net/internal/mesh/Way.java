package dev.lightcone.net.internal.mesh;

/** Which way a peer comes to its match. */
public sealed interface Way {
    default boolean isHost() {
        return this instanceof Host || this instanceof HostInRoom;
    }

    /** Hosts at this peer's own port. */
    record Host() implements Way {}

    /** Joins through a peer's port. */
    record Join(Destination peer) implements Way {}

    /** Hosts in a relay's room, and at this peer's own port as well. */
    record HostInRoom(Destination relay, String room) implements Way {}

    /** Joins the match in a relay's room. */
    record JoinRoom(Destination relay, String room) implements Way {}
}
