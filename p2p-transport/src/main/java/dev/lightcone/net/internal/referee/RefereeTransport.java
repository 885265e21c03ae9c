package dev.lightcone.net.internal.referee;

import static java.util.Objects.requireNonNull;

import dev.lightcone.internal.Check;
import dev.lightcone.internal.codecs.transport.MessageKind;
import dev.lightcone.internal.codecs.transport.Service;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.node.Addresses;
import dev.lightcone.net.internal.node.Node;
import dev.lightcone.net.internal.node.Remote;
import dev.lightcone.net.internal.node.Route;
import dev.lightcone.net.internal.node.TokenBucket;
import dev.lightcone.net.internal.node.Traffic;
import dev.lightcone.net.internal.node.Whereabouts;
import dev.lightcone.net.internal.port.DatagramPort;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A referee's links, on one port. A client's first packet opens its link. The referee dials nobody and forwards for
 * nobody, so keeping a route is the client's work.
 */
public final class RefereeTransport implements Transport {
    private static final int REFUSALS_PER_SECOND = 200;

    private final TokenBucket refusals = new TokenBucket(REFUSALS_PER_SECOND, REFUSALS_PER_SECOND / 10.0);
    private final Node node;
    private final Traffic traffic;
    private final Clients clients;

    /** Set for the length of a poll. */
    private @Nullable Receiver receiver;

    private long dropped;
    private boolean isClosed;

    /** Takes over the port. */
    public RefereeTransport(DatagramPort port, Signer signer, LinkLimits limits, RandomGenerator entropy) {
        this.node = new Node(port, Service.REFEREE, signer, Password.NONE, entropy);
        this.traffic = new Traffic(node);
        this.clients = new Clients(limits);
        node.listen(new Dispatcher());
    }

    @Override
    public int poll(long nowNs, Receiver receiver) {
        this.receiver = receiver;
        try {
            return isClosed ? 0 : node.poll(nowNs);
        } finally {
            this.receiver = null;
        }
    }

    @Override
    public boolean send(int link, DirectBuffer buffer, int offset, int length) {
        Check.range("a packet's length", length, 0, MAX_PACKET_BYTES);
        Client client = clients.numbered(link);
        return client != null && !isClosed && traffic.send(client.flow, null, buffer, offset, length);
    }

    @Override
    public void flush() {
        if (!isClosed) {
            node.flush();
        }
    }

    @Override
    public boolean isReachable(int link) {
        Client client = clients.numbered(link);
        return client != null && !isClosed && traffic.isReachable(client.flow);
    }

    @Override
    public int contact() {
        return NO_LINK;
    }

    @Override
    public String contactName() {
        return "this referee";
    }

    /** Returns only a link that the client has opened. */
    @Override
    public int link(PeerKey key) {
        Remote remote = node.remotes().named(Remote.nameOf(key));
        Client client = remote == null || !remote.key().equals(key) ? null : clients.of(remote);
        return client == null ? NO_LINK : client.number;
    }

    @Override
    public PeerKey key(int link) {
        return inUse(link).remote.key();
    }

    @Override
    public long subscriber(int link) {
        return inUse(link).subscriber;
    }

    @Override
    public byte[] whereabouts(int link) {
        Client client = clients.numbered(link);
        return client == null ? new byte[0] : Whereabouts.write(client.remote, node.key());
    }

    @Override
    public void release(int link) {
        Client client = clients.numbered(link);
        if (client != null) {
            clients.close(client);
        }
    }

    /** Also counts the packets beyond a link's rate, and those for which there was no link. */
    @Override
    public long rejectedPackets() {
        return node.rejectedDatagrams() + dropped;
    }

    @Override
    public void close() {
        if (!isClosed) {
            isClosed = true;
            node.close();
        }
    }

    private Client inUse(int link) {
        Client client = clients.numbered(link);
        if (client == null) {
            throw new IllegalArgumentException("link " + link + " is not in use");
        }
        return client;
    }

    private @Nullable Client admit(Remote from) {
        Route.Direct proven = requireNonNull(from.direct());
        Client client = clients.open(from, Addresses.subscriber(proven.address()));
        if (client == null && refusals.take(1, node.nowNs())) {
            node.courier().sendBare(from, proven, MessageKind.FULL);
        }
        return client;
    }

    private final class Dispatcher implements Node.Listener {
        @Override
        public boolean onMessage(Remote from, Route route, MessageKind kind, DirectBuffer message, int length) {
            if (kind != MessageKind.PACKET || length > Traffic.MAX_MESSAGE_BYTES) {
                return false;
            }
            Client client = clients.of(from);
            if (client == null) {
                client = admit(from);
            }
            if (client == null || !client.admits(length, node.nowNs())) {
                dropped++;
            } else {
                traffic.onPacket(client.flow, client.number, message, length, requireNonNull(receiver));
            }
            return true;
        }

        @Override
        public boolean areTogether(Remote one, Remote other) {
            return false;
        }

        @Override
        public boolean isForwarder(Remote remote) {
            return false;
        }

        @Override
        public void upkeep(long nowNs) {
            for (int number = 0; number < clients.numbers(); number++) {
                Client client = clients.numbered(number);
                if (client != null) {
                    traffic.keepAlive(client.remote);
                }
            }
        }
    }
}
