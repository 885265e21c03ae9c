package dev.lightcone.net.internal;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.MatchException;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.net.Network;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.invitation.Invitation;
import dev.lightcone.net.internal.lan.Advert;
import dev.lightcone.net.internal.lan.Beacon;
import dev.lightcone.net.internal.lan.Seeker;
import dev.lightcone.net.internal.lan.Sighting;
import dev.lightcone.net.internal.lan.Subnet;
import dev.lightcone.net.internal.mesh.Destination;
import dev.lightcone.net.internal.mesh.MeshTransport;
import dev.lightcone.net.internal.mesh.Site;
import dev.lightcone.net.internal.mesh.Way;
import dev.lightcone.net.internal.port.AeronPort;
import dev.lightcone.net.internal.port.Impairment;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/** The real surroundings of a peer's UDP port. It opens a further socket only when one is needed. */
final class ThisMachine implements Site {
    /** Listing them is slow on some systems, and a game may ask for its invitation each frame. */
    private static final long ADDRESSES_FRESH_NS = SECONDS.toNanos(60);

    private final Network network;
    private final InetAddress bound;
    private final Impairment impairment;
    private final AeronPort port;
    private final RandomGenerator entropy;
    private List<HostAndPort> addresses = List.of();
    private long listedNs;
    private @Nullable Beacon beacon;
    private @Nullable Seeker seeker;
    private boolean isSearchOver;
    private Optional<String> warning = Optional.empty();

    ThisMachine(Network network, InetAddress bound, Impairment impairment, AeronPort port, RandomGenerator entropy) {
        this.network = network;
        this.bound = bound;
        this.impairment = impairment;
        this.port = port;
        this.entropy = entropy;
    }

    @Override
    public List<HostAndPort> addresses() {
        if (addresses.isEmpty() || System.nanoTime() - listedNs > ADDRESSES_FRESH_NS) {
            listedNs = System.nanoTime();
            List<InetAddress> own = bound.isAnyLocalAddress() ? OwnAddresses.list() : List.of(bound);
            addresses = Stream.concat(
                            network.publicAddress().map(typed -> HostAndPort.parse(typed, port.localPort())).stream(),
                            own.stream()
                                    .map(address -> HostAndPort.of(new InetSocketAddress(address, port.localPort()))))
                    .toList();
        }
        return addresses;
    }

    @Override
    public boolean isListed() {
        return network.isListed();
    }

    @Override
    public void answerSearches(Supplier<@Nullable Advert> advert, long nowNs) {
        if (beacon == null && warning.isEmpty()) {
            try {
                beacon = new Beacon(port, this::subnets, advert);
            } catch (IOException e) {
                warning = Optional.of("Searches won't find this match, since UDP port " + Beacon.PORT
                        + " can't be opened: " + e.getMessage() + ". Guests can still join by address or invitation.");
            }
        }
        if (beacon != null) {
            beacon.poll(nowNs);
        }
    }

    @Override
    public List<InetSocketAddress> search(Invitation invitation, long nowNs) {
        if (seeker == null && !isSearchOver && invitation.isListed()) {
            try {
                seeker = new Seeker(() -> subnetsOf(invitation), entropy);
            } catch (IOException e) {
                isSearchOver = true; // The invitation's own addresses are still tried.
            }
        }
        if (seeker == null) {
            return List.of();
        }
        seeker.poll(nowNs);
        return seeker.peers().stream()
                .filter(peer -> peer.party() == invitation.party())
                .map(Sighting::source)
                .toList();
    }

    @Override
    public Optional<Transport.Sibling> openSibling(Function<Destination, Way> way, Password password) {
        AeronPort other;
        try {
            other = AeronPort.open(new InetSocketAddress(bound, 0), impairment, entropy);
        } catch (MatchException e) {
            return Optional.empty();
        }
        InetSocketAddress here = new InetSocketAddress(
                bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound, port.localPort());
        Destination owner = new Destination(HostAndPort.of(here).toString(), List.of(here));
        return Optional.of(MeshTransport.sibling(other, way.apply(owner), password, entropy));
    }

    @Override
    public Optional<String> warning() {
        return warning;
    }

    @Override
    public void close() {
        isSearchOver = true;
        CloseHelper.quietCloseAll(beacon, seeker);
    }

    private List<Subnet> subnets() {
        return Subnet.ofThisMachine().stream()
                .filter(subnet -> bound.isAnyLocalAddress() || subnet.address().equals(bound))
                .toList();
    }

    private List<Subnet> subnetsOf(Invitation invitation) {
        return subnets().stream()
                .filter(subnet -> !subnet.address().isLoopbackAddress())
                .filter(subnet -> invitation.addresses().stream()
                        .map(HostAndPort::literal)
                        .anyMatch(address -> address != null && subnet.contains(address)))
                .toList();
    }
}
