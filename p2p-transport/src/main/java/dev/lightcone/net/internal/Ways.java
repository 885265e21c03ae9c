package dev.lightcone.net.internal;

import static java.util.Objects.requireNonNull;

import dev.lightcone.MatchException;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.net.Network;
import dev.lightcone.net.internal.invitation.Invitation;
import dev.lightcone.net.internal.mesh.Destination;
import dev.lightcone.net.internal.mesh.Way;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Works out from the settings which way a peer comes to its match. Looks up names. */
final class Ways {
    private Ways() {}

    static Way ofHost(Network network) {
        if (network.referee().isPresent()) {
            if (network.relay().isPresent()) {
                throw new IllegalArgumentException("a match has a relay or a referee, not both");
            }
            String room = network.room()
                    .orElseThrow(() -> new IllegalArgumentException("to host at a referee, give a room as well"));
            return new Way.Refereed(resolve(network.referee().orElseThrow(), network), room, pinned(network), true);
        }
        if (network.refereeKey().isPresent()) {
            throw new IllegalArgumentException("a referee's key is pinned, so give that referee's address and a room");
        }
        if (network.relay().isPresent() != network.room().isPresent()) {
            throw new IllegalArgumentException(
                    "to host through a relay, give both the relay's address and a room; or a referee's and a room");
        }
        return network.relay().isEmpty()
                ? new Way.Host()
                : new Way.HostInRoom(
                        resolve(network.relay().orElseThrow(), network),
                        network.room().orElseThrow());
    }

    static Way toAddress(String address, Network network) {
        if (network.room().isEmpty() && network.refereeKey().isPresent()) {
            throw new IllegalArgumentException("a referee's key is pinned, so name the room to join there");
        }
        Destination destination = resolve(address, network);
        if (network.room().isEmpty()) {
            return new Way.Join(destination);
        }
        String room = network.room().orElseThrow();
        return network.refereeKey().isPresent()
                ? new Way.Refereed(destination, room, pinned(network), false)
                : new Way.JoinRoom(destination, room);
    }

    /** A key that the player has pinned still holds, so that no invitation leads past it. */
    static Way of(Invitation invitation, Network network) {
        if (invitation.isRefereed()) {
            Destination referee = resolve(invitation, network).get(0);
            return new Way.Refereed(
                    referee, requireNonNull(invitation.room()), pinned(network).and(invitation.pin()::fits), false);
        }
        if (network.refereeKey().isPresent()) {
            throw new IllegalArgumentException(
                    "a referee's key is pinned, but this invitation doesn't lead to a referee");
        }
        return new Way.Invited(invitation, resolve(invitation, network));
    }

    static InetSocketAddress localAddress(Network network, int defaultPort) {
        int port = network.port().orElse(defaultPort);
        return network.bindAddress()
                .map(address -> BindAddress.resolve(address, port))
                .orElseGet(() -> new InetSocketAddress(port));
    }

    private static Predicate<PeerKey> pinned(Network network) {
        return key -> network.refereeKey().map(key.fingerprint()::equals).orElse(true);
    }

    private static Destination resolve(String address, Network network) {
        if (network.ownNetwork().isPresent()) {
            return OwnNetworks.destination(address);
        }
        Destination destination = HostAndPort.parse(address).resolve(InetAddress::getAllByName);
        BindAddress.requireSameFamily(localAddress(network, 0).getAddress(), destination);
        return destination;
    }

    /** Leaves out the addresses that this peer can't dial, unless that is all of them. */
    private static List<Destination> resolve(Invitation invitation, Network network) {
        List<Destination> destinations = new ArrayList<>();
        List<MatchException> failures = new ArrayList<>();
        for (HostAndPort address : invitation.addresses()) {
            try {
                destinations.add(resolve(address.toString(), network));
            } catch (MatchException e) {
                failures.add(e);
            }
        }
        if (destinations.isEmpty()) {
            throw failures.get(0);
        }
        return destinations;
    }
}
