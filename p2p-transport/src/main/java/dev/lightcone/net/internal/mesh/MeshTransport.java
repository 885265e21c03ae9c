package dev.lightcone.net.internal.mesh;

import static java.util.Objects.requireNonNull;

import dev.lightcone.internal.Check;
import dev.lightcone.internal.codecs.transport.BareDecoder;
import dev.lightcone.internal.codecs.transport.MessageKind;
import dev.lightcone.internal.codecs.transport.Role;
import dev.lightcone.internal.codecs.transport.Service;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.node.Node;
import dev.lightcone.net.internal.node.Remote;
import dev.lightcone.net.internal.node.Route;
import dev.lightcone.net.internal.port.DatagramPort;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Links between identity keys, encrypted from end to end, over whichever routes work. */
public final class MeshTransport implements Transport {
    private final Node node;
    private final Password password;
    private final Links links;
    private final Entrance entrance;
    private final Pathfinder pathfinder;
    private final Puncher puncher;
    private final Rota dials;
    private final Rota punches;
    private final Traffic traffic;

    /** Set for the length of a poll. */
    private @Nullable Receiver receiver;

    private boolean hasWarned;
    private boolean hasFailed;
    private boolean isClosed;

    /** Takes over the port. */
    public MeshTransport(DatagramPort port, Way way, Signer signer, Password password, RandomGenerator entropy) {
        this.node = new Node(port, Service.PEER, signer, password, entropy);
        this.password = password;
        this.links = new Links(password);
        this.entrance = entrance(way);
        Candidates candidates = new Candidates(links, entrance);
        this.pathfinder = new Pathfinder(node, links, candidates);
        this.puncher = new Puncher(node, links);
        this.dials = new Rota(links, new Redialler(node.dialler(), candidates), entropy.nextInt());
        this.punches = new Rota(links, puncher, entropy.nextInt());
        this.traffic = new Traffic(node);
        node.listen(new Dispatcher());
    }

    @Override
    public int poll(long nowNs, Receiver receiver) {
        if (isClosed) {
            return 0;
        }
        this.receiver = receiver;
        try {
            int work = node.poll(nowNs);
            if (!hasWarned && node.warning().isPresent()) {
                hasWarned = true;
                receiver.onWarning(node.warning().orElseThrow());
            }
            Entrance.Failure failure = hasFailed || isClosed ? null : entrance.failure();
            if (failure != null) {
                hasFailed = true;
                receiver.onFailure(failure.kind(), failure.message());
            }
            return work;
        } finally {
            this.receiver = null;
            if (isClosed) {
                node.close();
            }
        }
    }

    @Override
    public boolean send(int link, DirectBuffer buffer, int offset, int length) {
        Check.range("a packet's length", length, 0, MAX_PACKET_BYTES);
        Link found = links.numbered(link);
        return found != null && !isClosed && traffic.send(found, buffer, offset, length);
    }

    @Override
    public void flush() {
        if (!isClosed) {
            node.flush();
        }
    }

    @Override
    public boolean hasRoom(int link) {
        Link found = links.numbered(link);
        return found != null && !isClosed && traffic.hasRoom(found);
    }

    @Override
    public int contact() {
        return reveal(entrance.contact());
    }

    @Override
    public String contactName() {
        return entrance.name();
    }

    @Override
    public int link(PeerKey key) {
        Remote remote = key.equals(node.key()) ? null : node.remotes().of(key);
        Link link = remote == null ? null : links.open(remote);
        if (link != null) {
            link.remote.setMember(true);
            entrance.onSeated();
            password.settle();
        }
        return reveal(link);
    }

    @Override
    public PeerKey key(int link) {
        Link found = links.numbered(link);
        if (found == null) {
            throw new IllegalArgumentException("link " + link + " is not in use");
        }
        return found.remote.key();
    }

    @Override
    public void release(int link) {
        Link found = links.numbered(link);
        if (found != null) {
            node.dialler().hangUp(found.dial);
            links.close(found);
        }
    }

    @Override
    public long rejectedPackets() {
        return node.rejectedDatagrams();
    }

    /** Returns the route that a link's packets take at present. */
    public Optional<Route> route(int link) {
        return Optional.ofNullable(links.numbered(link)).map(found -> found.remote.route());
    }

    /** Inside a poll, the port is still reading from its buffers; it is then closed as the poll returns. */
    @Override
    public void close() {
        if (!isClosed) {
            isClosed = true;
            if (receiver == null) {
                node.close();
            }
        }
    }

    private static int reveal(@Nullable Link link) {
        if (link == null) {
            return NO_LINK;
        }
        link.isKnownToMatch = true;
        return link.number;
    }

    private Entrance entrance(Way way) {
        if (way instanceof Way.Join join) {
            return new AddressEntrance(node, links, join.peer(), password);
        }
        if (way instanceof Way.JoinRoom join) {
            return new RoomEntrance(node, links, join.relay(), join.room(), password, Role.LOOKING);
        }
        if (way instanceof Way.HostInRoom host) {
            return new RoomEntrance(node, links, host.relay(), host.room(), password, Role.OPENING);
        }
        return Entrance.OWN_PORT;
    }

    private final class Dispatcher implements Node.Listener {
        @Override
        public boolean onMessage(Remote from, Route route, MessageKind kind, DirectBuffer message, int length) {
            switch (kind) {
                case PACKET -> {
                    return onPacket(from, message, length);
                }
                case MARK, MARK_ECHO -> {
                    Link link = links.to(from);
                    if (link != null) {
                        traffic.onMark(link, kind, message);
                    }
                }
                case INTRODUCTION -> {
                    if (isForwarder(from) && route instanceof Route.Direct direct) {
                        puncher.onIntroduction(direct.address(), message, length);
                    }
                }
                default -> {
                    return kind == MessageKind.ROOM_STATUS && entrance.onRoomStatus(from, message);
                }
            }
            return true;
        }

        @Override
        public boolean areTogether(Remote one, Remote other) {
            return true;
        }

        @Override
        public boolean isForwarder(Remote remote) {
            Link link = links.to(remote);
            return (link != null && link.isSought()) || remote.equals(entrance.relay());
        }

        @Override
        public void onUnheard(Remote remote, Route route) {
            Link link = links.to(remote);
            if (link != null) {
                pathfinder.onUnheard(link, route);
            }
        }

        @Override
        public boolean onProven(Remote remote) {
            Link link = links.to(remote);
            return link != null && pathfinder.onProven(link);
        }

        @Override
        public void upkeep(long nowNs) {
            entrance.upkeep(nowNs);
            dials.upkeep(nowNs);
            punches.upkeep(nowNs);
            pathfinder.upkeep(nowNs);
        }

        private boolean onPacket(Remote from, DirectBuffer message, int length) {
            if (length > BareDecoder.BLOCK_LENGTH + MAX_PACKET_BYTES) {
                return false;
            }
            Link link = isClosed ? null : links.openForNewcomer(from);
            if (link != null) {
                link.isKnownToMatch = true;
                traffic.onPacket(link, message, length, requireNonNull(receiver));
            }
            return true;
        }
    }
}
