package dev.lightcone.net.internal.mesh;

import dev.lightcone.internal.codecs.transport.BareEncoder;
import dev.lightcone.internal.codecs.transport.MarkDecoder;
import dev.lightcone.internal.codecs.transport.MarkEncoder;
import dev.lightcone.internal.codecs.transport.MessageKind;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.net.internal.crypto.Handshake;
import dev.lightcone.net.internal.node.Courier;
import dev.lightcone.net.internal.node.Node;
import dev.lightcone.net.internal.node.Route;
import org.agrona.DirectBuffer;

/** The match's own packets, and the marks that pace the bulk among them. */
final class Traffic {
    private static final int HEADER_BYTES = BareEncoder.BLOCK_LENGTH;

    private final BareEncoder packet = new BareEncoder();
    private final MarkEncoder markEncoder = new MarkEncoder();
    private final MarkDecoder mark = new MarkDecoder();
    private final Node node;
    private final Courier courier;

    Traffic(Node node) {
        this.node = node;
        this.courier = node.courier();
    }

    boolean send(Link link, DirectBuffer buffer, int offset, int length) {
        packet.wrap(courier.message(), 0).kind(MessageKind.PACKET);
        courier.message().putBytes(HEADER_BYTES, buffer, offset, length);
        boolean isSent = courier.send(link.remote, link.remote.route(), HEADER_BYTES + length, Courier.Carriage.STREAM);
        if (link.spare != null) {
            isSent |= courier.send(link.remote, link.spare, HEADER_BYTES + length, Courier.Carriage.STREAM);
        }
        if (isSent) {
            link.window.onSent(length);
        }
        return isSent;
    }

    void onPacket(Link link, DirectBuffer message, int length, Transport.Receiver receiver) {
        link.window.onReceived(length - HEADER_BYTES);
        receiver.onPacket(link.number, message, HEADER_BYTES, length - HEADER_BYTES);
    }

    /** Marks are sent from here, so that a link that carries only ticks pays nothing for them. */
    boolean hasRoom(Link link) {
        long nowNs = node.nowNs();
        Route route = link.remote.route();
        if (route == null || link.remote.silenceNs(nowNs) > Pathfinder.SILENCE_NS) {
            return false;
        }
        if (!route.equals(link.windowRoute)) {
            link.windowRoute = route;
            link.window.restart();
        }
        boolean hasRoom = link.window.hasRoom(nowNs);
        if (link.window.isMarkDue(nowNs)) {
            sendMark(link, MessageKind.MARK, link.window.mark(nowNs), nowNs, Courier.Carriage.STREAM);
        }
        return hasRoom && courier.hasRoom(route);
    }

    void onMark(Link link, MessageKind kind, DirectBuffer message) {
        mark.wrap(message, 0, MarkDecoder.BLOCK_LENGTH, Handshake.VERSION);
        if (kind == MessageKind.MARK) {
            sendMark(link, MessageKind.MARK_ECHO, mark.sentBytes(), mark.sentAtNs(), Courier.Carriage.PLAIN);
        } else {
            link.window.onEcho(mark.sentBytes(), node.nowNs() - mark.sentAtNs(), mark.receivedBytes());
        }
    }

    private void sendMark(Link link, MessageKind kind, long sentBytes, long sentAtNs, Courier.Carriage carriage) {
        markEncoder
                .wrap(courier.message(), 0)
                .kind(kind)
                .sentBytes(sentBytes)
                .sentAtNs(sentAtNs)
                .receivedBytes(link.window.receivedBytes());
        courier.send(link.remote, link.remote.route(), MarkEncoder.BLOCK_LENGTH, carriage);
    }
}
