package dev.lightcone.net.internal;

import dev.lightcone.MatchException;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.JvmFlag;
import dev.lightcone.internal.Storage;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.time.SleepCountingClock;
import dev.lightcone.net.Identity;
import dev.lightcone.net.Network;
import dev.lightcone.net.internal.crypto.Ed25519Signer;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.invitation.Invitation;
import dev.lightcone.net.internal.invitation.InvitationText;
import dev.lightcone.net.internal.mesh.MeshTransport;
import dev.lightcone.net.internal.mesh.Site;
import dev.lightcone.net.internal.mesh.Way;
import dev.lightcone.net.internal.port.AeronPort;
import dev.lightcone.net.internal.port.DatagramPort;
import dev.lightcone.net.internal.port.Impairment;
import dev.lightcone.net.internal.port.OwnPort;
import dev.lightcone.net.internal.port.SharedPort;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import org.agrona.concurrent.NanoClock;
import org.agrona.concurrent.SystemEpochClock;
import org.agrona.concurrent.SystemNanoClock;
import org.jspecify.annotations.Nullable;

/** Builds what a peer takes from the real world. */
public final class Environments {
    private Environments() {}

    /** Opens a host's port, or throws {@link MatchException} with the reason. */
    public static Environment host(Network network) {
        JvmFlag.require();
        OwnNetworks.requireNoUdpSettings(network);
        return open(network, Ways.ofHost(network), null, false);
    }

    /** Opens a guest's port, or throws {@link MatchException} with the reason. */
    public static Environment join(String address, Network network) {
        return approach(address, network, false);
    }

    /** Opens a spectator's port, or throws {@link MatchException} with the reason. */
    public static Environment watch(String address, Network network) {
        return approach(address, network, true);
    }

    /** Returns storage whose writes never wait for the disk. */
    public static Storage storage() {
        return BackgroundWriter::create;
    }

    private static Environment approach(String address, Network network, boolean isSpectator) {
        JvmFlag.require();
        OwnNetworks.requireNoUdpSettings(network);
        Invitation invitation = network.ownNetwork().isPresent() ? null : InvitationText.read(address);
        Way way = invitation == null ? Ways.toAddress(address, network) : Ways.of(invitation, network);
        return open(network, way, invitation, isSpectator);
    }

    private static Environment open(Network network, Way way, @Nullable Invitation invitation, boolean isSpectator) {
        SecureRandom entropy = new SecureRandom();
        Signer signer =
                new Ed25519Signer(Secrets.access().secretKey(network.identity().orElseGet(Identity::generate)));
        Password password = invitation == null ? Passwords.of(network, way, entropy) : Passwords.of(invitation);
        Impairment impairment = new Impairment(network.addedLatency(), network.addedJitter(), network.addedLoss());
        DatagramPort port;
        Site site;
        if (network.ownNetwork().isPresent()) {
            SharedPort shared = new SharedPort(new OwnPort(network.ownNetwork().orElseThrow(), impairment, entropy));
            port = shared;
            site = new OwnSite(shared, entropy);
        } else {
            // Only a host without a room is dialled at a port that others must know.
            InetSocketAddress local =
                    Ways.localAddress(network, way instanceof Way.Host ? HostAndPort.DEFAULT_PORT : 0);
            AeronPort udp = AeronPort.open(local, impairment, entropy);
            port = udp;
            site = new ThisMachine(network, local.getAddress(), impairment, udp, entropy);
        }
        MeshTransport transport = isSpectator
                ? MeshTransport.spectator(port, way, signer, password, entropy, site)
                : new MeshTransport(port, way, signer, password, entropy, site);
        // The transport is polled with this clock too, and counts a sleep as it does any other gap.
        NanoClock clock = new SleepCountingClock(SystemNanoClock.INSTANCE, SystemEpochClock.INSTANCE);
        return new Environment(transport.forMatch(), signer, clock, entropy, storage(), false);
    }
}
