package dev.lightcone.net.internal.relay;

import dev.lightcone.internal.codecs.transport.Admission;
import dev.lightcone.internal.codecs.transport.EnterRoomDecoder;
import dev.lightcone.internal.codecs.transport.MessageKind;
import dev.lightcone.internal.codecs.transport.Role;
import dev.lightcone.internal.codecs.transport.RoomStatusEncoder;
import dev.lightcone.internal.codecs.transport.Service;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.net.internal.crypto.Ed25519Signer;
import dev.lightcone.net.internal.crypto.Handshake;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.node.Addresses;
import dev.lightcone.net.internal.node.Courier;
import dev.lightcone.net.internal.node.Forwarder;
import dev.lightcone.net.internal.node.Node;
import dev.lightcone.net.internal.node.Remote;
import dev.lightcone.net.internal.node.Route;
import dev.lightcone.net.internal.port.DatagramPort;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;

/** A relay over any port. It has a new identity each time, since nobody needs to trust it. */
public final class RelayNode implements AutoCloseable {
    private final EnterRoomDecoder enter = new EnterRoomDecoder();
    private final RoomStatusEncoder status = new RoomStatusEncoder();
    private final Rooms rooms = new Rooms();
    private final Node node;

    /** Takes over the port. */
    public RelayNode(DatagramPort port, RandomGenerator entropy) {
        node = new Node(
                port, Service.RELAY, new Ed25519Signer(Ed25519Signer.newSecret(entropy)), Password.NONE, entropy);
        node.listen(new Dispatcher());
    }

    /** Does what is due, and returns the work done. */
    public int poll(long nowNs) {
        int work = node.poll(nowNs);
        node.flush();
        return work;
    }

    public Rooms rooms() {
        return rooms;
    }

    public Forwarder forwarder() {
        return node.forwarder();
    }

    public Optional<String> warning() {
        return node.warning();
    }

    public long droppedPackets() {
        return node.rejectedDatagrams() + node.forwarder().dropped();
    }

    @Override
    public void close() {
        node.close();
    }

    private void onEnter(Remote from, InetSocketAddress address) {
        byte[] room = new byte[EnterRoomDecoder.roomLength()];
        enter.getRoom(room, 0, room.length);
        Admission admission = rooms.enter(from, Addresses.subscriber(address), room, enter.role(), node.nowNs());
        boolean wantsContact =
                admission == Admission.ADMITTED && (enter.role() == Role.LOOKING || enter.role() == Role.WATCHING);
        Remote contact = wantsContact ? rooms.contactFor(from, node.nowNs()) : null;
        status.wrap(node.courier().message(), 0)
                .kind(MessageKind.ROOM_STATUS)
                .admission(admission)
                .hasContact((short) (contact == null ? 0 : 1))
                .putContact(
                        contact == null
                                ? new byte[PeerKey.LENGTH]
                                : contact.key().bytes(),
                        0,
                        PeerKey.LENGTH);
        node.courier().send(from, from.route(), RoomStatusEncoder.BLOCK_LENGTH, Courier.Carriage.PLAIN);
    }

    private final class Dispatcher implements Node.Listener {
        @Override
        public boolean onMessage(Remote from, Route route, MessageKind kind, DirectBuffer message, int length) {
            Route.Direct proven = from.direct();
            if (kind != MessageKind.ENTER_ROOM || proven == null) {
                return false;
            }
            enter.wrap(message, 0, EnterRoomDecoder.BLOCK_LENGTH, Handshake.VERSION);
            onEnter(from, proven.address());
            return true;
        }

        @Override
        public boolean areTogether(Remote one, Remote other) {
            return rooms.areTogether(one, other);
        }

        @Override
        public boolean isForwarder(Remote remote) {
            return false;
        }

        @Override
        public void upkeep(long nowNs) {
            rooms.removeSilent(nowNs);
        }
    }
}
