package dev.lightcone.net.internal.mesh;

import static java.util.Objects.requireNonNull;

import dev.lightcone.internal.Check;
import dev.lightcone.internal.codecs.transport.BareDecoder;
import dev.lightcone.internal.codecs.transport.MessageKind;
import dev.lightcone.internal.codecs.transport.Role;
import dev.lightcone.internal.codecs.transport.Service;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Poster;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.net.internal.crypto.Ed25519Signer;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.lan.Advert;
import dev.lightcone.net.internal.node.Node;
import dev.lightcone.net.internal.node.Remote;
import dev.lightcone.net.internal.node.Route;
import dev.lightcone.net.internal.port.DatagramPort;
import java.util.Optional;
import java.util.function.Supplier;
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
    private final Way way;
    private final Site site;
    private final Membership membership;
    private final Vouchers vouchers;
    private final Rota voucherRequests;
    private final Inquiries inquiries;
    private final Inviter inviter;
    private final Supplier<@Nullable Advert> advert = this::advert;

    /** Set for the length of a poll. */
    private @Nullable Receiver receiver;

    private boolean hasWarned;
    private boolean hasWarnedOfSite;
    private boolean hasFailed;
    private boolean isSeated;
    private boolean isReplaced;
    private boolean isClosed;

    /** Takes over the port. */
    public MeshTransport(DatagramPort port, Way way, Signer signer, Password password, RandomGenerator entropy) {
        this(port, way, signer, password, entropy, Site.NONE);
    }

    /** Takes over the port and the site. */
    public MeshTransport(
            DatagramPort port, Way way, Signer signer, Password password, RandomGenerator entropy, Site site) {
        this.node = new Node(port, Service.PEER, signer, password, entropy);
        this.password = password;
        this.links = new Links(password);
        this.way = way;
        this.site = site;
        this.membership = new Membership(node);
        this.vouchers = new Vouchers(node, links, signer, membership);
        this.inquiries = new Inquiries(
                node, membership, vouchers, password, way instanceof Way.Invited invited ? invited.invitation() : null);
        this.inviter = new Inviter(node, links, way, password, membership, site);
        this.entrance = entrance(way);
        Candidates candidates = new Candidates(links, entrance);
        this.pathfinder = new Pathfinder(node, links, candidates);
        this.puncher = new Puncher(node, links);
        this.dials = new Rota(links, new Redialler(node.dialler(), candidates), entropy.nextInt());
        this.punches = new Rota(links, puncher, entropy.nextInt());
        this.traffic = new Traffic(node);
        this.voucherRequests = new Rota(links, vouchers, 0);
        if (way.isHost()) {
            membership.join(entropy.nextInt() | 1, site.isListed());
        }
        node.listen(new Dispatcher());
    }

    /** Opens a peer with a new identity, and takes over the port. */
    public static Sibling sibling(DatagramPort port, Way way, Password password, RandomGenerator entropy) {
        Signer signer = new Ed25519Signer(Ed25519Signer.newSecret(entropy));
        return new Sibling(new MeshTransport(port, way, signer, password, entropy), signer);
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
            if (!hasWarnedOfSite && site.warning().isPresent()) {
                hasWarnedOfSite = true;
                receiver.onWarning(site.warning().orElseThrow());
            }
            if (!isReplaced && !isClosed && node.twins().isReplaced()) {
                isReplaced = true;
                hasFailed = true;
                receiver.onReplaced(
                        "A newer process with this identity (" + node.key() + ") has taken this one's place."
                                + " To play twice at once, give each process its own identity file.");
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
        // A replaced peer's goodbye would be taken for its successor's by those who haven't met that one yet.
        return found != null && !isClosed && !isReplaced && traffic.send(found, buffer, offset, length);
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
            isSeated = true;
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

    @Override
    public void advertise(Supplier<@Nullable Poster> poster) {
        membership.advertise(poster);
    }

    @Override
    public Optional<String> invitation() {
        return isClosed ? Optional.empty() : inviter.invitation();
    }

    @Override
    public Optional<Sibling> openSibling() {
        return isClosed || !password.isProven() ? Optional.empty() : site.openSibling(way.relayRoom(), password.copy());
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
            site.close();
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
        if (way instanceof Way.Beside beside) {
            AddressEntrance peer = new AddressEntrance(node, links, beside.peer(), password);
            RoomEntrance room = room(way, Role.SEATED);
            return room == null ? peer : new SiblingEntrance(peer, room);
        }
        RoomEntrance room = room(way, way.isHost() ? Role.OPENING : Role.LOOKING);
        if (way instanceof Way.Invited invited) {
            return room == null
                    ? new InvitedEntrance(node, links, invited, password, inquiries, site)
                    : new InvitedRoomEntrance(room, inquiries);
        }
        return room == null ? Entrance.OWN_PORT : room;
    }

    private @Nullable RoomEntrance room(Way way, Role role) {
        Way.JoinRoom room = way.relayRoom();
        return room == null ? null : new RoomEntrance(node, links, room, password, membership, role);
    }

    private @Nullable Advert advert() {
        Poster poster = membership.recentPoster();
        return poster == null || !poster.takesNewcomers()
                ? null
                : new Advert(membership.party(), poster, password.isSet());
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
                case INQUIRY -> inquiries.onInquiry(from, message);
                case AFFILIATION -> inquiries.onAffiliation(from, message);
                case VOUCHER_REQUEST, VOUCHER -> {
                    Link link = links.to(from);
                    if (link != null && kind == MessageKind.VOUCHER) {
                        vouchers.onVoucher(link, message);
                    } else if (link != null) {
                        vouchers.onRequest(link);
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
            voucherRequests.upkeep(nowNs);
            Link contact = entrance.contact();
            // Without a seat, a guest follows its contact into whichever match that has opened since.
            if (contact != null && !(isSeated && membership.isKnown())) {
                inquiries.ask(contact.remote);
            }
            if (membership.isListed() && site.isListed() && !isClosed) {
                site.answerSearches(advert, nowNs);
            }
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
