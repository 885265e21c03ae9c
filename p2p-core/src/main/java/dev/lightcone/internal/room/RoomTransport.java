package dev.lightcone.internal.room;

import dev.lightcone.Outcome;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.CarriedDecoder;
import dev.lightcone.internal.codecs.wire.CarriedEncoder;
import dev.lightcone.internal.codecs.wire.EnterRoomEncoder;
import dev.lightcone.internal.codecs.wire.EnteredDecoder;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.GoodbyeEncoder;
import dev.lightcone.internal.codecs.wire.RefusalDecoder;
import dev.lightcone.internal.codecs.wire.RoomRole;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Poster;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Goodbye;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The transport of a peer that names a room. If a relay answers there, it only passes everything on. If a referee does, it
 * enters the room, and its links to the other players lead through the referee: so the lobby is the same as in a mesh,
 * while the peer needs a single route.
 */
public final class RoomTransport implements Transport {
    /** What this peer wants in the room. */
    public enum Role {
        HOST,
        GUEST,
        SPECTATOR
    }

    /** Lower numbers are the inner transport's own: the referee, and spectators. */
    private static final int FIRST_CARRIED_LINK = MAX_LINKS - Limits.SEATS;

    private static final int CARRIED_HEADER_BYTES = Wire.TAG_LENGTH + CarriedEncoder.BLOCK_LENGTH;

    private final Transport inner;
    private final String room;
    private final Supplier<byte @Nullable []> secrets;
    private final Role role;
    private final @Nullable PeerKey[] carried = new PeerKey[MAX_LINKS];
    private final UnsafeBuffer buffer = new UnsafeBuffer(new byte[MAX_PACKET_BYTES]);
    private final UnsafeBuffer view = new UnsafeBuffer(0, 0);
    private final Tap tap = new Tap();
    private @Nullable Receiver receiver;
    private PeerKey contact = PeerKey.NOBODY;
    private boolean isInside;
    private boolean isRefused;
    private long nowNs;
    private long spokeNs;
    private boolean hasSpoken;
    private long malformed;

    private RoomTransport(Transport inner, String room, Supplier<byte @Nullable []> secrets, Role role) {
        this.inner = inner;
        this.room = room;
        this.secrets = secrets;
        this.role = role;
    }

    /** Takes the inner transport over. All in a room must have the same 32 bytes of secret. */
    public static Transport over(Transport inner, String room, byte[] secret, Role role) {
        byte[] whole = Arrays.copyOf(secret, Wire.HASH_LENGTH);
        return over(inner, room, () -> whole, role);
    }

    /** The same for a secret that depends on the referee's key. The supplier returns null until it is made. */
    public static Transport over(Transport inner, String room, Supplier<byte @Nullable []> secrets, Role role) {
        return new RoomTransport(inner, room, secrets, role);
    }

    /** Returns the transport that has the routes. */
    public Transport inner() {
        return inner;
    }

    @Override
    public int poll(long clockNs, Receiver outer) {
        nowNs = clockNs;
        receiver = outer;
        int work = inner.poll(clockNs, tap);
        // A spectator enters only when it has something to say, since it may have found a source elsewhere.
        if (referee() != NO_LINK && role != Role.SPECTATOR) {
            enterIfDue();
        }
        return work;
    }

    @Override
    public boolean send(int link, DirectBuffer packet, int offset, int length) {
        int referee = referee();
        if (referee == NO_LINK || (link != referee && !isCarried(link))) {
            return inner.send(link, packet, offset, length);
        }
        if (link == referee && packet.getByte(offset) == GoodbyeEncoder.TEMPLATE_ID && !leavesAtOnce()) {
            return true;
        }
        if (!isInside) {
            enterIfDue();
            return false;
        }
        if (link == referee) {
            spokeNs = nowNs;
            return inner.send(link, packet, offset, length);
        }
        PeerKey key = carried[link];
        if (key == null || CARRIED_HEADER_BYTES + length > MAX_PACKET_BYTES) {
            return false;
        }
        buffer.putByte(0, (byte) CarriedEncoder.TEMPLATE_ID);
        buffer.putBytes(Wire.TAG_LENGTH, key.bytes());
        buffer.putBytes(CARRIED_HEADER_BYTES, packet, offset, length);
        return inner.send(referee, buffer, 0, CARRIED_HEADER_BYTES + length);
    }

    @Override
    public void flush() {
        inner.flush();
    }

    @Override
    public boolean isReachable(int link) {
        return inner.isReachable(isCarried(link) ? referee() : link);
    }

    @Override
    public int contact() {
        int referee = referee();
        if (referee == NO_LINK) {
            return inner.contact();
        }
        if (role == Role.SPECTATOR || contact.equals(inner.key(referee))) {
            return referee;
        }
        return role == Role.HOST || contact.equals(PeerKey.NOBODY) ? NO_LINK : link(contact);
    }

    @Override
    public String contactName() {
        return inner.contactName();
    }

    @Override
    public int link(PeerKey key) {
        if (referee() == NO_LINK) {
            return inner.link(key);
        }
        int free = NO_LINK;
        for (int link = MAX_LINKS - 1; link >= FIRST_CARRIED_LINK; link--) {
            if (key.equals(carried[link])) {
                return link;
            }
            free = carried[link] == null ? link : free;
        }
        if (free != NO_LINK) {
            carried[free] = key;
        }
        return free;
    }

    @Override
    public PeerKey key(int link) {
        return isCarried(link) ? Objects.requireNonNull(carried[link]) : inner.key(link);
    }

    @Override
    public void release(int link) {
        if (isCarried(link)) {
            carried[link] = null;
        } else if (link != referee()) {
            inner.release(link);
        }
    }

    @Override
    public long rejectedPackets() {
        return inner.rejectedPackets() + malformed;
    }

    @Override
    public void advertise(Supplier<@Nullable Poster> poster) {
        inner.advertise(poster);
    }

    @Override
    public Optional<String> invitation() {
        return inner.invitation();
    }

    @Override
    public Optional<Sibling> openSibling() {
        return inner.openSibling().map(it -> new Sibling(over(it.transport(), room, secrets, Role.GUEST), it.signer()));
    }

    @Override
    public int referee() {
        return inner.referee();
    }

    @Override
    public byte[] whereabouts(int link) {
        return isCarried(link) ? new byte[0] : inner.whereabouts(link);
    }

    @Override
    public int meet(PeerKey key, byte[] whereabouts) {
        int link = inner.meet(key, whereabouts);
        if (isCarried(link)) {
            inner.release(link);
            return NO_LINK;
        }
        return link;
    }

    /** Leaves the room. */
    @Override
    public void close() {
        if (isInside && referee() != NO_LINK) {
            isInside = false;
            Message goodbye = Goodbye.of(false);
            for (int i = 0; i < Goodbye.COPIES; i++) {
                sendToReferee(goodbye);
                inner.flush();
            }
        }
        inner.close();
    }

    /**
     * A spectator may leave the room for another source. A player's goodbye to the referee waits for {@link #close}: the
     * referee must first carry those to the other players, and a rematch keeps the room.
     */
    private boolean leavesAtOnce() {
        return role == Role.SPECTATOR && isInside;
    }

    private boolean isCarried(int link) {
        return link >= FIRST_CARRIED_LINK && referee() != NO_LINK;
    }

    /** From inside, asking again keeps the link alive, and shows whom to ask for a seat by now. */
    private void enterIfDue() {
        boolean isSettled = isInside && !contact.equals(PeerKey.NOBODY);
        long intervalNs = isSettled ? Timings.ROOM_INTERVAL_NS : Timings.HELLO_INTERVAL_NS;
        byte[] secret = secrets.get();
        if (secret != null && !isRefused && (!hasSpoken || nowNs - spokeNs >= intervalNs)) {
            hasSpoken = true;
            spokeNs = nowNs;
            sendToReferee(Message.of(Message.start(new EnterRoomEncoder())
                    .wireVersion(Wire.VERSION)
                    .role(role == Role.HOST && isInside ? RoomRole.GUEST : RoomRole.valueOf(role.name()))
                    .putSecret(secret, 0, secret.length)
                    .name(room)));
        }
    }

    private void sendToReferee(Message frame) {
        buffer.putByte(0, (byte) frame.templateId());
        buffer.putBytes(Wire.TAG_LENGTH, frame.array(), 0, frame.length());
        inner.send(referee(), buffer, 0, Wire.TAG_LENGTH + frame.length());
    }

    /** Returns whether the frame is for the peer too. */
    private boolean onRefereesFrame(Receiver outer) {
        int templateId = view.capacity() == 0 ? -1 : view.getByte(0);
        if (templateId == CarriedDecoder.TEMPLATE_ID) {
            int link = link(new PeerKey(Wire.bytes(Wire.frame(view, new CarriedDecoder())::wrapKey)));
            if (link != NO_LINK) {
                outer.onPacket(link, view, CARRIED_HEADER_BYTES, view.capacity() - CARRIED_HEADER_BYTES);
            }
            return false;
        }
        if (templateId == EnteredDecoder.TEMPLATE_ID) {
            EnteredDecoder entered = Wire.frame(view, new EnteredDecoder());
            isInside = entered.isInside() == Flag.YES;
            contact = new PeerKey(Wire.bytes(entered::wrapContact));
        } else if (templateId == RefusalDecoder.TEMPLATE_ID && !isInside) {
            String reason = Wire.text(Wire.frame(view, new RefusalDecoder())::wrapReason);
            if (!isRefused) {
                isRefused = true;
                outer.onFailure(Outcome.Kind.REFUSED, "refused by " + contactName() + ": " + reason);
            }
            return false;
        }
        return true;
    }

    private final class Tap implements Receiver {
        @Override
        public void onPacket(int link, DirectBuffer packet, int offset, int length) {
            Receiver outer = Objects.requireNonNull(receiver);
            if (isCarried(link)) {
                inner.release(link); // One newcomer too many, who will knock again.
                return;
            }
            view.wrap(packet, offset, length);
            try {
                if (link != referee() || onRefereesFrame(outer)) {
                    outer.onPacket(link, packet, offset, length);
                }
            } catch (MalformedException e) {
                malformed++;
            }
        }

        @Override
        public void onFailure(Outcome.Kind kind, String message) {
            Objects.requireNonNull(receiver).onFailure(kind, message);
        }

        @Override
        public void onWarning(String message) {
            Objects.requireNonNull(receiver).onWarning(message);
        }

        @Override
        public void onReplaced(String message) {
            Objects.requireNonNull(receiver).onReplaced(message);
        }
    }
}
