package dev.lightcone.internal.link;

import dev.lightcone.Outcome;
import java.util.Optional;
import java.util.function.Supplier;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Carries packets between identity keys. A packet may be lost, doubled or reordered, but it comes unchanged from the
 * key of its link. Addresses, encryption and routes stay below this interface.
 *
 * <p>A link is a small number that stands for one key until {@link #release}, whatever happens to the route, and also
 * when the peer behind the key restarts elsewhere. Everything runs on the polling thread and never blocks.
 */
public interface Transport extends AutoCloseable {
    int MAX_PACKET_BYTES = 1050;

    /** A peer's links are numbered from 0 up to this: all other seats, and those who ask for one. A referee has more. */
    int MAX_LINKS = 96;

    int MAX_WHEREABOUTS_BYTES = 254;

    int NO_LINK = -1;

    /** Hears from a transport, inside {@link Transport#poll}, and may call it back. */
    interface Receiver {
        /** The buffer is valid during the call. The link may be one that a newcomer opened. */
        void onPacket(int link, DirectBuffer buffer, int offset, int length);

        /** The match can't be reached, for a reason that trying again won't cure. */
        void onFailure(Outcome.Kind kind, String message);

        /** The transport carries on, but worse than it should, for a reason that the player may be able to cure. */
        default void onWarning(String message) {}

        /** This peer has proof that a newer process uses its identity, and has taken its place. */
        default void onReplaced(String message) {}
    }

    /** A further peer's way onto the network. */
    record Sibling(Transport transport, Signer signer) {}

    /** Receives a bounded number of packets and does the transport's own upkeep. Returns the work done. */
    int poll(long nowNs, Receiver receiver);

    /** Returns false if the packet was dropped here, for want of a route or of room. */
    boolean send(int link, DirectBuffer buffer, int offset, int length);

    /** Puts on the wire whatever {@link #send} has buffered. Called at the end of each poll of the match. */
    void flush();

    /** Returns whether the link has a route that works, so that bulk is worth sending. Its channel sets the pace. */
    boolean isReachable(int link);

    /** Returns the link to whoever answered at the address that this peer was told to join, or {@link #NO_LINK}. */
    int contact();

    /** Returns that address as the user would write it, for messages. */
    String contactName();

    /**
     * Returns the link to a member of the match, and from now on finds and keeps a route to it. Only such links
     * forward, and are forwarded for. Returns {@link #NO_LINK} if all numbers are taken.
     */
    int link(PeerKey key);

    PeerKey key(int link);

    /** Forgets a link; its number may later stand for another key. The match releases newcomers that get no seat. */
    void release(int link);

    /** Returns how many datagrams were dropped below this interface as malformed, forged or replayed. */
    long rejectedPackets();

    /** Gives the transport what to tell those who look for matches. The supplier returns null while there is nothing. */
    default void advertise(Supplier<@Nullable Poster> poster) {}

    /** Returns a word that is all that another player needs to get into this match, if there is one yet. */
    default Optional<String> invitation() {
        return Optional.empty();
    }

    /** Opens a further transport on this machine, with a new identity, whose contact is this one; if it can. */
    default Optional<Sibling> openSibling() {
        return Optional.empty();
    }

    /** Returns the link to the referee, if that is what has answered at the address of a room; else {@link #NO_LINK}. */
    default int referee() {
        return NO_LINK;
    }

    /** Returns up to {@link #MAX_WHEREABOUTS_BYTES} by which a third peer may {@link #meet} the one behind a link. */
    default byte[] whereabouts(int link) {
        return new byte[0];
    }

    /**
     * Returns a link to a peer that is no member, and tries for some seconds to reach it. Two peers that both do so get
     * through most routers. Such a link never forwards. The whereabouts are untrusted, and may be of no use.
     *
     * @return {@link #NO_LINK} if all numbers are taken
     */
    default int meet(PeerKey key, byte[] whereabouts) {
        return link(key);
    }

    /** Returns a number that the links from one household share, by which a referee limits what each may take. */
    default long subscriber(int link) {
        return link;
    }

    /** Flushes, then frees the port and every file. */
    @Override
    void close();
}
