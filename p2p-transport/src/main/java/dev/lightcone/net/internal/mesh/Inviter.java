package dev.lightcone.net.internal.mesh;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Poster;
import dev.lightcone.net.internal.HostAndPort;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.invitation.Invitation;
import dev.lightcone.net.internal.invitation.InvitationText;
import dev.lightcone.net.internal.invitation.Pin;
import dev.lightcone.net.internal.node.Node;
import dev.lightcone.net.internal.node.Remote;
import dev.lightcone.net.internal.node.Route;
import java.net.InetSocketAddress;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes this peer's invitation: to itself and a few members if it is a way in, and else to the host of its lobby. */
final class Inviter {
    private static final int MAX_MEMBERS = 3;
    private static final long GONE_NS = SECONDS.toNanos(3);

    private final Node node;
    private final Links links;
    private final Way way;
    private final Password password;
    private final Membership membership;
    private final Site site;

    Inviter(Node node, Links links, Way way, Password password, Membership membership, Site site) {
        this.node = node;
        this.links = links;
        this.way = way;
        this.password = password;
        this.membership = membership;
        this.site = site;
    }

    /** Takes the key of the peer through which this one last came in. */
    Optional<String> invitation(@Nullable PeerKey contact) {
        if (!membership.isKnown() || !password.isProven() || site.addresses().isEmpty()) {
            return Optional.empty();
        }
        if (membership.isSpectator()) {
            return ofSpectator(contact);
        }
        Poster poster = membership.poster();
        if (poster == null) {
            return Optional.empty();
        }
        PeerKey pinned = poster.takesNewcomers() ? node.key() : poster.match();
        Way.JoinRoom room = way.relayRoom();
        if (room != null) {
            return toRoom(Pin.of(pinned), room.relay(), room.room(), false);
        }
        if (poster.takesNewcomers()) {
            return toPeers(
                    pinned,
                    Stream.concat(site.addresses().stream(), poster.isRunning() ? ofMembers() : Stream.empty()));
        }
        return toPeers(pinned, ofHost(pinned));
    }

    /** Everyone in a referee's room has the same invitation, once the referee has answered. */
    Optional<String> invitation(RefereeEntrance entrance) {
        PeerKey key = entrance.key();
        Way.Refereed room = entrance.wayBeside();
        return key == null || entrance.roomSecret() == null
                ? Optional.empty()
                : toRoom(Pin.of(key), room.referee(), room.room(), true);
    }

    /** A relay suggests only players, so in its room a spectator passes on the one that it has trusted itself. */
    private Optional<String> ofSpectator(@Nullable PeerKey contact) {
        Way.JoinRoom room = way.relayRoom();
        if (room == null) {
            return toPeers(node.key(), site.addresses().stream());
        }
        if (way instanceof Way.Invited invited) {
            return toRoom(invited.invitation().pin(), room.relay(), room.room(), false);
        }
        return contact == null ? Optional.empty() : toRoom(Pin.of(contact), room.relay(), room.room(), false);
    }

    private Optional<String> toRoom(Pin pin, Destination server, String room, boolean isRefereed) {
        return write(pin, List.of(HostAndPort.parse(server.name())), room, isRefereed);
    }

    private Optional<String> toPeers(PeerKey pinned, Stream<HostAndPort> candidates) {
        List<HostAndPort> addresses =
                candidates.distinct().limit(Invitation.MAX_ADDRESSES).toList();
        return addresses.isEmpty() ? Optional.empty() : write(Pin.of(pinned), addresses, null, false);
    }

    private Optional<String> write(Pin pin, List<HostAndPort> addresses, @Nullable String room, boolean isRefereed) {
        byte[] secret = password.isSet() ? password.secret() : null;
        return Optional.of(InvitationText.write(
                new Invitation(membership.party(), pin, secret, addresses, room, membership.isListed(), isRefereed)));
    }

    /** The oldest links come first: the way that this peer came in is the likeliest to be open to others. */
    private Stream<HostAndPort> ofMembers() {
        return remotes()
                .filter(remote -> remote.isMember() && remote.silenceNs(node.nowNs()) < GONE_NS)
                .flatMap(Inviter::seenAt)
                .sorted(Comparator.comparing(address -> address.getAddress().isLoopbackAddress()))
                .limit(MAX_MEMBERS)
                .map(HostAndPort::of);
    }

    private Stream<HostAndPort> ofHost(PeerKey host) {
        if (way instanceof Way.Invited invited && invited.invitation().pin().fits(host)) {
            return invited.invitation().addresses().stream();
        }
        return remotes()
                .filter(remote -> remote.key().equals(host))
                .flatMap(Inviter::seenAt)
                .flatMap(this::asOthersSee);
    }

    /** A host on this machine is at this machine's addresses, unless it listens on loopback alone. */
    private Stream<HostAndPort> asOthersSee(InetSocketAddress address) {
        Stream<HostAndPort> here = site.addresses().stream()
                .filter(own -> address.getAddress().isLoopbackAddress())
                .map(own -> new HostAndPort(own.host(), address.getPort()));
        return Stream.concat(here, Stream.of(HostAndPort.of(address)));
    }

    private Stream<Remote> remotes() {
        return IntStream.range(0, links.size()).mapToObj(index -> links.get(index).remote);
    }

    private static Stream<InetSocketAddress> seenAt(Remote remote) {
        Route.Direct direct = remote.direct();
        return direct == null ? Stream.empty() : Stream.of(direct.address());
    }
}
