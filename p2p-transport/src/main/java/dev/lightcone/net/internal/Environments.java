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
import dev.lightcone.net.internal.mesh.Destination;
import dev.lightcone.net.internal.mesh.MeshTransport;
import dev.lightcone.net.internal.mesh.Way;
import dev.lightcone.net.internal.port.AeronPort;
import dev.lightcone.net.internal.port.DatagramPort;
import dev.lightcone.net.internal.port.Impairment;
import dev.lightcone.net.internal.port.OwnPort;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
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

    private static InetSocketAddress localAddress(Network network, int defaultPort) {
        int port = network.port().orElse(defaultPort);
        return network.bindAddress()
                .map(address -> BindAddress.resolve(address, port))
                .orElseGet(() -> new InetSocketAddress(port));
    }

    private static void stretchAside(Runnable stretching) {
        Thread thread = new Thread(stretching, "lightcone-password");
        thread.setDaemon(true);
        thread.start();
    }

    private static Environment open(Network network, int defaultPort, Way way) {
        SecureRandom entropy = new SecureRandom();
        Secrets secrets = Secrets.access();
        Signer signer = new Ed25519Signer(secrets.secretKey(network.identity().orElseGet(Identity::generate)));
        Password password = secrets.password(network)
                .map(text -> way.isHost()
                        ? Password.ofHost(text, entropy)
                        : Password.ofGuest(text, Environments::stretchAside, entropy))
                .orElse(Password.NONE);
        Impairment impairment = new Impairment(network.addedLatency(), network.addedJitter(), network.addedLoss());
        DatagramPort port = network.ownNetwork().isPresent()
                ? new OwnPort(network.ownNetwork().orElseThrow(), impairment, entropy)
                : AeronPort.open(localAddress(network, defaultPort), impairment, entropy);
        Transport transport = new MeshTransport(port, way, signer, password, entropy);
        // The transport is polled with this clock too, and counts a sleep as it does any other gap.
        NanoClock clock = new SleepCountingClock(SystemNanoClock.INSTANCE, SystemEpochClock.INSTANCE);
        return new Environment(transport, signer, clock, entropy, storage(), false);
    }
}
