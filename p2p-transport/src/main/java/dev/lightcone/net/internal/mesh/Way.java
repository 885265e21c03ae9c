package dev.lightcone.net.internal.mesh;

import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.net.internal.invitation.Invitation;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Which way a peer comes to its match. */
public sealed interface Way {
    default boolean isHost() {
        return this instanceof Host || this instanceof HostInRoom;
    }

    /** Returns the relay's room that this way leads through, if any. */
    default @Nullable JoinRoom relayRoom() {
        if (this instanceof HostInRoom host) {
            return new JoinRoom(host.relay(), host.room());
        }
        if (this instanceof Invited invited) {
            String room = invited.invitation().room();
            return room == null ? null : new JoinRoom(invited.destinations().get(0), room);
        }
        if (this instanceof Beside beside) {
            return beside.room();
        }
        return this instanceof JoinRoom join ? join : null;
    }

    /** Returns the room that this way leads to, if it may be a referee's. */
    default @Nullable String refereesRoom() {
        if (this instanceof Refereed refereed) {
            return refereed.room();
        }
        return this instanceof JoinRoom join ? join.room() : null;
    }

    /** Hosts at this peer's own port. */
    record Host() implements Way {}

    /** Joins through a peer's port. */
    record Join(Destination peer) implements Way {}

    /** Hosts in a relay's room, and at this peer's own port as well. */
    record HostInRoom(Destination relay, String room) implements Way {}

    /** Joins the match in a room: a relay's, unless a referee answers there. */
    record JoinRoom(Destination relay, String room) implements Way {}

    /**
     * Hosts or joins in a room of a referee.
     *
     * @param isTrusted the keys that the referee may have; the first such one that answers is kept
     */
    record Refereed(Destination referee, String room, Predicate<PeerKey> isTrusted, boolean isHost) implements Way {}

    /** Joins a match without a referee by an invitation, at those of its addresses that this peer can dial. */
    record Invited(Invitation invitation, List<Destination> destinations) implements Way {}

    /** Joins through another peer of this process, and shares its relay's room. */
    record Beside(Destination peer, @Nullable JoinRoom room) implements Way {}
}
