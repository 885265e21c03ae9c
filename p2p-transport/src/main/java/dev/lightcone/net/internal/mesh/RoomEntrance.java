package dev.lightcone.net.internal.mesh;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.internal.codecs.transport.Admission;
import dev.lightcone.internal.codecs.transport.EnterRoomEncoder;
import dev.lightcone.internal.codecs.transport.MessageKind;
import dev.lightcone.internal.codecs.transport.RefusalReason;
import dev.lightcone.internal.codecs.transport.Role;
import dev.lightcone.internal.codecs.transport.RoomStatusDecoder;
import dev.lightcone.internal.codecs.transport.Service;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Poster;
import dev.lightcone.net.internal.crypto.Handshake;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.node.Courier;
import dev.lightcone.net.internal.node.Dial;
import dev.lightcone.net.internal.node.Node;
import dev.lightcone.net.internal.node.Remote;
import java.nio.ByteBuffer;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** A host's, a guest's or a spectator's way in through a room of a relay, which then stays at hand as a forwarder. */
final class RoomEntrance implements Entrance {
    private static final long ENTERING_INTERVAL_NS = MILLISECONDS.toNanos(100);
    private static final long STAYING_INTERVAL_NS = MILLISECONDS.toNanos(350);

    /** Outlasts the relay's memory of a host that was killed a moment ago. */
    private static final long REFUSED_FOR_GOOD_NS = SECONDS.toNanos(3);

    private final EnterRoomEncoder enter = new EnterRoomEncoder();
    private final RoomStatusDecoder status = new RoomStatusDecoder();
    private final Dial dial = Dial.anyone(Service.RELAY, Password.NONE);
    private final Node node;
    private final Destination destination;
    private final String room;
    private final byte[] roomHash;
    private final Password password;
    private final Membership membership;
    private final Caller caller;
    private final Contact contact;
    private @Nullable Remote relay;
    private Role role;
    private Admission admission = Admission.ADMITTED;
    private long admissionSinceNs;
    private long nextEnterNs;

    RoomEntrance(Node node, Contact contact, Way.JoinRoom way, Password password, Membership membership, Role role) {
        this.node = node;
        this.destination = way.relay();
        this.room = way.room();
        this.roomHash = RoomNames.hash(room);
        this.password = password;
        this.membership = membership;
        this.role = role;
        this.caller = new Caller(node.dialler(), dial, destination);
        this.contact = contact;
        node.twins().setRoom(ByteBuffer.wrap(roomHash).getInt());
    }

    @Override
    public void upkeep(long nowNs) {
        caller.upkeep(nowNs);
        Remote answered = dial.answered();
        if (answered != null && !answered.equals(relay)) {
            if (relay != null) {
                relay.letGo();
            }
            relay = answered;
            relay.hold();
            nextEnterNs = nowNs;
        }
        if (relay != null && nowNs >= nextEnterNs) {
            boolean isSettled = isIn() || (role == Role.WATCHING && !contact.isMissing());
            nextEnterNs = nowNs + (isSettled ? STAYING_INTERVAL_NS : ENTERING_INTERVAL_NS);
            followTheLobby();
            enter.wrap(node.courier().message(), 0).kind(MessageKind.ENTER_ROOM).role(role);
            enter.putRoom(roomHash, 0, roomHash.length);
            node.courier().send(relay, relay.route(), EnterRoomEncoder.BLOCK_LENGTH, Courier.Carriage.PLAIN);
        }
    }

    @Override
    public boolean onRoomStatus(Remote from, DirectBuffer message) {
        if (!from.equals(relay)) {
            return false;
        }
        status.wrap(message, 0, RoomStatusDecoder.BLOCK_LENGTH, Handshake.VERSION);
        if (status.admission() != admission) {
            admission = status.admission();
            admissionSinceNs = node.nowNs();
        }
        if (role == Role.OPENING && admission == Admission.ADMITTED) {
            role = Role.HOSTING;
        } else if (!isIn() && contact.isWanted() && status.hasContact() != 0) {
            byte[] bytes = new byte[PeerKey.LENGTH];
            status.getContact(bytes, 0, bytes.length);
            PeerKey key = new PeerKey(bytes);
            Remote suggested = key.equals(node.key()) ? null : node.remotes().of(key);
            if (suggested != null) {
                contact.choose(suggested);
            }
        }
        return true;
    }

    @Override
    public @Nullable Link contact() {
        return contact.connected();
    }

    @Override
    public @Nullable Remote relay() {
        return relay;
    }

    @Override
    public void onSeated() {
        if (role == Role.LOOKING) {
            role = Role.SEATED;
        } else if (role == Role.OPENING) {
            role = Role.HOSTING;
        }
    }

    @Override
    public @Nullable Failure failure() {
        if (isIn()) {
            return null;
        }
        Dial.Rebuff byRelay = dial.rebuff();
        Dial.Rebuff byContact = contact.rebuff();
        if (byRelay != null) {
            return Refusals.ofRelay(byRelay, destination.name());
        }
        if (byContact != null) {
            return Refusals.of(byContact, name(), password);
        }
        boolean isRefused = admission != Admission.ADMITTED && node.nowNs() - admissionSinceNs > REFUSED_FOR_GOOD_NS;
        return isRefused ? Refusals.of(admission, destination.name(), room) : null;
    }

    @Override
    public String name() {
        return RoomNames.describe(destination, room);
    }

    /** Returns whether a referee has answered in place of a relay. */
    boolean hasFoundReferee() {
        return relay == null
                && dial.rebuff() instanceof Dial.Rebuff.Refused refused
                && refused.reason() == RefusalReason.IS_REFEREE;
    }

    void hangUp() {
        caller.stop();
    }

    /** The relay sends guests to whoever is hosting, and in a rematch's lobby that may be another peer than at first. */
    private void followTheLobby() {
        Poster poster = isIn() ? membership.recentPoster() : null;
        if (poster != null && !poster.isRunning()) {
            role = poster.takesNewcomers() ? Role.HOSTING : Role.SEATED;
        }
    }

    private boolean isIn() {
        return role == Role.HOSTING || role == Role.SEATED;
    }
}
