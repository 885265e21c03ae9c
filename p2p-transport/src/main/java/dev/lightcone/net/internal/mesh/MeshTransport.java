package dev.lightcone.net.internal.mesh;

import static java.util.Objects.requireNonNull;

import dev.lightcone.internal.Check;
import dev.lightcone.internal.codecs.transport.MessageKind;
import dev.lightcone.internal.codecs.transport.Role;
import dev.lightcone.internal.codecs.transport.Service;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Poster;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.room.RoomTransport;
import dev.lightcone.net.internal.crypto.Ed25519Signer;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.lan.Advert;
import dev.lightcone.net.internal.node.Node;
import dev.lightcone.net.internal.node.Remote;
import dev.lightcone.net.internal.node.Route;
import dev.lightcone.net.internal.node.Traffic;
import dev.lightcone.net.internal.node.Whereabouts;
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
    private final Contact contact;
    private final Entrance entrance;
    private final Pathfinder pathfinder;
    private final Puncher puncher;
    private final Rota dials;
    private final Rota punches;
    private final Meetings meetings;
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
    private boolean isFed;
    private boolean isReplaced;
    private boolean isClosed;

    /** Takes over the port. */
    public MeshTransport(DatagramPort port, Way way, Signer signer, Password password, RandomGenerator entropy) {
        this(port, way, signer, password, entropy, Site.NONE);
    }

    /** Takes over the port and the site. */
    public MeshTransport(
            DatagramPort port, Way way, Signer signer, Password password, RandomGenerator entropy, Site site) {
        this(port, way, signer, password, entropy, site, false);
    }

    private MeshTransport(
            DatagramPort port,
            Way way,
            Signer signer,
            Password password,
            RandomGenerator entropy,
            Site site,
            boolean isSpectator) {
        this.node = new Node(port, Service.PEER, signer, password, entropy);
        this.password = password;
        this.links = new Links(password);
        this.contact = new Contact(links);
        this.way = way;
        this.site = site;
        this.membership = new Membership(node, isSpectator);
        this.vouchers = new Vouchers(node, links, signer, membership);
        this.inquiries = new Inquiries(
                node, membership, vouchers, password, way instanceof Way.Invited invited ? invited.invitation() : null);
        this.inviter = new Inviter(node, links, way, password, membership, site);
        this.entrance = entrance(way);
        Candidates candidates = new Candidates(links, entrance);
        this.traffic = new Traffic(node);
        this.pathfinder = new Pathfinder(node, traffic, links, candidates);
        this.puncher = new Puncher(node, links);
        Redialler redialler = new Redialler(node.dialler(), candidates);
        this.meetings = new Meetings(node, links, redialler, puncher);
        this.dials = new Rota(links, Link::isSought, redialler, entropy.nextInt());
        this.punches = new Rota(links, Link::isSought, puncher, entropy.nextInt());

        this.voucherRequests = new Rota(links, Link::isSought, vouchers, 0);
        if (way.isHost() && entrance.atReferee() == null) {
            membership.join(entropy.nextInt() | 1, site.isListed());
        }
        node.listen(new Dispatcher());
    }

    /** Opens a peer that will have no seat, and takes over the port and the site. */
    public static MeshTransport spectator(
            DatagramPort port, Way way, Signer signer, Password password, RandomGenerator entropy, Site site) {
        return new MeshTransport(port, way, signer, password, entropy, site, true);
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
            Entrance.Failure failure = hasFailed || isClosed || isFed ? null : entrance.failure();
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
        return found != null
                && !isClosed
                && !isReplaced
                && traffic.send(found.flow, found.spare, buffer, offset, length);
    }

    @Override
    public void flush() {
        if (!isClosed) {
            node.flush();
        }
    }

    @Override
    public boolean isReachable(int link) {
        Link found = links.numbered(link);
        return found != null && !isClosed && traffic.isReachable(found.flow);
    }

    @Override
    public int contact() {
        contact.onAskedFor();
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
    public int referee() {
        RefereeEntrance referee = entrance.atReferee();
        return referee == null ? NO_LINK : reveal(referee.link());
    }

    /** Returns the 32 bytes that all in a referee's room share, or null until there is a {@link #referee}. */
    byte @Nullable [] roomSecret() {
        RefereeEntrance referee = entrance.atReferee();
        return referee == null ? null : referee.roomSecret();
    }

    @Override
    public byte[] whereabouts(int link) {
        Link found = links.numbered(link);
        return found == null ? new byte[0] : Whereabouts.write(found.remote, node.key());
    }

    @Override
    public int meet(PeerKey key, byte[] whereabouts) {
        Remote remote = key.equals(node.key()) ? null : node.remotes().of(key);
        if (remote == null || remote.equals(entrance.relay())) {
            return NO_LINK;
        }
        if (isReferee(remote)) {
            return referee();
        }
        // Whoever is met could otherwise name a false salt, and have it stretched.
        password.settle();
        return reveal(meetings.begin(remote, whereabouts));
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
            contact.onReleased(found);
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
        if (isClosed) {
            return Optional.empty();
        }
        RefereeEntrance referee = entrance.atReferee();
        return referee == null ? inviter.invitation(contact.latestKey()) : inviter.invitation(referee);
    }

    @Override
    public Optional<Sibling> openSibling() {
        RefereeEntrance referee = entrance.atReferee();
        if (isClosed || (referee == null && !password.isProven())) {
            return Optional.empty();
        }
        return site.openSibling(
                here -> referee == null ? new Way.Beside(here, way.relayRoom()) : referee.wayBeside(), password.copy());
    }

    /** Returns what a match should use: this transport, wrapped to enter a room if a referee may be found at its way. */
    public Transport forMatch() {
        String room = way.refereesRoom();
        if (room == null) {
            return this;
        }
        RoomTransport.Role player = way.isHost() ? RoomTransport.Role.HOST : RoomTransport.Role.GUEST;
        return RoomTransport.over(
                this,
                RoomNames.normal(room),
                this::roomSecret,
                membership.isSpectator() ? RoomTransport.Role.SPECTATOR : player);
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
        if (way instanceof Way.Refereed refereed) {
            return new RefereeEntrance(node, links, refereed, password, membership);
        }
        if (way instanceof Way.Join join) {
            return new AddressEntrance(node, contact, join.peer(), password);
        }
        if (way instanceof Way.Beside beside) {
            AddressEntrance peer = new AddressEntrance(node, contact, beside.peer(), password);
            RoomEntrance room = room(way, Role.SEATED);
            return room == null ? peer : new SiblingEntrance(peer, room);
        }
        Role seeking = membership.isSpectator() ? Role.WATCHING : Role.LOOKING;
        RoomEntrance room = room(way, way.isHost() ? Role.OPENING : seeking);
        if (way instanceof Way.JoinRoom join) {
            Way.Refereed refereed = new Way.Refereed(join.relay(), join.room(), key -> true, false);
            return new RelayOrRefereeEntrance(
                    requireNonNull(room), new RefereeEntrance(node, links, refereed, password, membership));
        }
        if (way instanceof Way.Invited invited) {
            return room == null
                    ? new InvitedEntrance(node, contact, invited, password, inquiries, site)
                    : new InvitedRoomEntrance(room, inquiries);
        }
        return room == null ? Entrance.OWN_PORT : room;
    }

    private @Nullable RoomEntrance room(Way way, Role role) {
        Way.JoinRoom room = way.relayRoom();
        return room == null ? null : new RoomEntrance(node, contact, room, password, membership, role);
    }

    private boolean isReferee(Remote remote) {
        RefereeEntrance referee = entrance.atReferee();
        return referee != null && referee.isReferee(remote);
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
                case FULL -> {
                    if (!isReferee(from)) {
                        return false;
                    }
                    requireNonNull(entrance.atReferee()).onFull();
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
            // Members forward only for members, so a spectator's contact is no forwarder.
            return (link != null && link.isSought() && !membership.isSpectator()) || remote.equals(entrance.relay());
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
            meetings.upkeep(nowNs);
            pathfinder.upkeep(nowNs);
            voucherRequests.upkeep(nowNs);
            Link wayIn = entrance.contact();
            // Without a seat, a guest follows its contact into whichever match that has opened since.
            if (wayIn != null && !(isSeated && membership.isKnown())) {
                inquiries.ask(wayIn.remote);
            }
            if (membership.isListed() && site.isListed() && !membership.isSpectator() && !isClosed) {
                site.answerSearches(advert, nowNs);
            }
        }

        private boolean onPacket(Remote from, DirectBuffer message, int length) {
            if (length > Traffic.MAX_MESSAGE_BYTES) {
                return false;
            }
            Link link = isClosed ? null : linkFor(from);
            if (link != null) {
                link.isKnownToMatch = true;
                // From now on a spectator has other sources, whatever becomes of its entrance.
                isFed |= membership.isSpectator();
                traffic.onPacket(link.flow, link.number, message, length, requireNonNull(receiver));
            }
            return true;
        }

        /** A referee that still feeds an earlier run of this peer must not be taken for a newcomer. */
        private @Nullable Link linkFor(Remote from) {
            return isReferee(from) ? requireNonNull(entrance.atReferee()).link() : links.openForNewcomer(from);
        }
    }
}
