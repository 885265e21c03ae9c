package dev.lightcone.net.internal.mesh;

import dev.lightcone.Outcome;
import dev.lightcone.net.internal.node.Remote;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** How a peer gets into its match, or lets others in: at an address, or through a room of a relay or a referee. */
interface Entrance {
    /** A reason to give up. */
    record Failure(Outcome.Kind kind, String message) {}

    /** The entrance of a host that waits at its own port. */
    Entrance OWN_PORT = new Entrance() {};

    default void upkeep(long nowNs) {}

    /** Returns the link to a peer of the match, once it has answered. */
    default @Nullable Link contact() {
        return null;
    }

    default @Nullable Remote relay() {
        return null;
    }

    /** Returns the entrance to a referee's room, if this is one or has turned out to be. */
    default @Nullable RefereeEntrance atReferee() {
        return null;
    }

    /** Returns false if no relay should have sent it. */
    default boolean onRoomStatus(Remote from, DirectBuffer message) {
        return false;
    }

    /** This peer has members now, and needs no other way in. */
    default void onSeated() {}

    /** Returns why this peer can't get in. There is never a failure once it has been in. */
    default @Nullable Failure failure() {
        return null;
    }

    /** Returns the entrance as the user would write it. */
    default String name() {
        return "this host";
    }
}
