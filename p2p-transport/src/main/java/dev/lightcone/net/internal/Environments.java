package dev.lightcone.net.internal;

import dev.lightcone.MatchException;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.JvmFlag;
import dev.lightcone.internal.Storage;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.time.SleepCountingClock;
import dev.lightcone.net.Identity;
import dev.lightcone.net.Network;
import dev.lightcone.net.internal.crypto.Ed25519Signer;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.invitation.Invitation;
import dev.lightcone.net.internal.invitation.InvitationText;
import dev.lightcone.net.internal.mesh.Destination;
import dev.lightcone.net.internal.mesh.MeshTransport;
import dev.lightcone.net.internal.mesh.Site;
import dev.lightcone.net.internal.mesh.Way;
import dev.lightcone.net.internal.port.AeronPort;
import dev.lightcone.net.internal.port.Impairment;
import dev.lightcone.net.internal.port.OwnPort;
import dev.lightcone.net.internal.port.SharedPort;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import org.agrona.concurrent.NanoClock;
import org.agrona.concurrent.SystemEpochClock;
import org.agrona.concurrent.SystemNanoClock;

/** Builds what a peer takes from the real world. */
public final class Environments {
    private Environments() {}

    /** Opens a host's port, or throws {@link MatchException} with the reason. */
    public static Environment host(Network network) {
        JvmFlag.require();
        OwnNetworks.requireNoUdpSettings(network);
        if (network.relay().isPresent() != network.room().isPresent()) {
            throw new IllegalArgumentException("to host through a relay, give both the relay's address and a room");
        }
        if (network.relay().isEmpty()) {
            return open(network, HostAndPort.DEFAULT_PORT, new Way.Host());
        }
        Way way = new Way.HostInRoom(
                resolve(network.relay().orElseThrow(), network), network.room().orElseThrow());
        // Guests come to the relay, so the port matters only if it was asked for.
        return open(network, 0, way);
    }

    /** Opens a guest's port, or throws {@link MatchException} with the reason. */
    public static Environment join(String address, Network network) {
        JvmFlag.require();
        OwnNetworks.requireNoUdpSettings(network);
        Invitation invitation = network.ownNetwork().isPresent() ? null : InvitationText.read(address);
        if (invitation != null) {
            return open(network, 0, new Way.Invited(invitation, resolve(invitation, network)));
        }
        Destination destination = resolve(address, network);
        Way way = network.room()
                .<Way>map(room -> new Way.JoinRoom(destination, room))
                .orElse(new Way.Join(destination));
        return open(network, 0, way);
    }

    /** Returns storage whose writes never wait for the disk. */
    public static Storage storage() {
        return BackgroundWriter::create;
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

    private static InetSocketAddress localAddress(Network network, int defaultPort) {
        int port = network.port().orElse(defaultPort);
        return network.bindAddress()
                .map(address -> BindAddress.resolve(address, port))
                .orElseGet(() -> new InetSocketAddress(port));
    }

    private static Environment open(Network network, int defaultPort, Way way) {
        SecureRandom entropy = new SecureRandom();
        Secrets secrets = Secrets.access();
        Signer signer = new Ed25519Signer(secrets.secretKey(network.identity().orElseGet(Identity::generate)));
        Password password = Passwords.of(network, way, entropy);
        Impairment impairment = new Impairment(network.addedLatency(), network.addedJitter(), network.addedLoss());
        Transport transport;
        if (network.ownNetwork().isPresent()) {
            SharedPort port = new SharedPort(new OwnPort(network.ownNetwork().orElseThrow(), impairment, entropy));
            transport = new MeshTransport(port, way, signer, password, entropy, new OwnSite(port, entropy));
        } else {
            InetSocketAddress local = localAddress(network, defaultPort);
            AeronPort port = AeronPort.open(local, impairment, entropy);
            Site site = new ThisMachine(network, local.getAddress(), impairment, port, entropy);
            transport = new MeshTransport(port, way, signer, password, entropy, site);
        }
        // The transport is polled with this clock too, and counts a sleep as it does any other gap.
        NanoClock clock = new SleepCountingClock(SystemNanoClock.INSTANCE, SystemEpochClock.INSTANCE);
        return new Environment(transport, signer, clock, entropy, storage(), false);
    }
}
