package dev.lightcone.net.internal.node;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.internal.codecs.transport.BareEncoder;
import dev.lightcone.internal.codecs.transport.MarkDecoder;
import dev.lightcone.internal.codecs.transport.MarkEncoder;
import dev.lightcone.internal.codecs.transport.MessageKind;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.net.internal.crypto.Handshake;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** The match's own packets, the marks that pace the bulk among them, and the keep-alives between them. */
public final class Traffic {
    public static final long KEEP_ALIVE_NS = MILLISECONDS.toNanos(130);

    /** One keep-alive may be lost, and the next be a frame late. */
    public static final long SILENCE_NS = MILLISECONDS.toNanos(320);

    /** A node that has been silent for this long is probably gone. */
    public static final long GONE_NS = SECONDS.toNanos(3);

    private static final int HEADER_BYTES = BareEncoder.BLOCK_LENGTH;

    /** The length of the message that holds the longest packet. */
    public static final int MAX_MESSAGE_BYTES = HEADER_BYTES + Transport.MAX_PACKET_BYTES;

    private final BareEncoder packet = new BareEncoder();
    private final MarkEncoder markEncoder = new MarkEncoder();
    private final MarkDecoder mark = new MarkDecoder();
    private final Node node;
    private final Courier courier;

    public Traffic(Node node) {
        this.node = node;
        this.courier = node.courier();
    }

    /** Sends a packet on the node's route, and a copy on any spare one. */
    public boolean send(Flow flow, @Nullable Route spare, DirectBuffer buffer, int offset, int length) {
        packet.wrap(courier.message(), 0).kind(MessageKind.PACKET);
        courier.message().putBytes(HEADER_BYTES, buffer, offset, length);
        boolean isSent = courier.send(flow.remote, flow.remote.route(), HEADER_BYTES + length, Courier.Carriage.STREAM);
        if (spare != null) {
            isSent |= courier.send(flow.remote, spare, HEADER_BYTES + length, Courier.Carriage.STREAM);
        }
        if (isSent) {
            flow.window.onSent(length);
        }
        flow.lastSentNs = node.nowNs();
        return isSent;
    }

    public void onPacket(Flow flow, int link, DirectBuffer message, int length, Transport.Receiver receiver) {
        flow.window.onReceived(length - HEADER_BYTES);
        receiver.onPacket(link, message, HEADER_BYTES, length - HEADER_BYTES);
    }

    /** Marks are sent from here, so that a link that carries only ticks pays nothing for them. */
    public boolean hasRoom(Flow flow) {
        long nowNs = node.nowNs();
        Route route = flow.remote.route();
        if (route == null || flow.remote.silenceNs(nowNs) > SILENCE_NS) {
            return false;
        }
        if (!route.equals(flow.windowRoute)) {
            flow.windowRoute = route;
            flow.window.restart();
        }
        boolean hasRoom = flow.window.hasRoom(nowNs);
        if (flow.window.isMarkDue(nowNs)) {
            sendMark(flow, MessageKind.MARK, flow.window.mark(nowNs), nowNs, Courier.Carriage.STREAM);
        }
        return hasRoom && courier.hasRoom(route);
    }

    public void onMark(Flow flow, MessageKind kind, DirectBuffer message) {
        mark.wrap(message, 0, MarkDecoder.BLOCK_LENGTH, Handshake.VERSION);
        if (kind == MessageKind.MARK) {
            sendMark(flow, MessageKind.MARK_ECHO, mark.sentBytes(), mark.sentAtNs(), Courier.Carriage.PLAIN);
        } else {
            flow.window.onEcho(mark.sentBytes(), node.nowNs() - mark.sentAtNs(), mark.receivedBytes());
        }
    }

    /** Sends a keep-alive if one is due. */
    public void keepAlive(Remote remote) {
        if (remote.idleNs(node.nowNs()) >= KEEP_ALIVE_NS && remote.silenceNs(node.nowNs()) < GONE_NS) {
            courier.sendBare(remote, remote.route(), MessageKind.KEEP_ALIVE);
        }
    }

    private void sendMark(Flow flow, MessageKind kind, long sentBytes, long sentAtNs, Courier.Carriage carriage) {
        markEncoder
                .wrap(courier.message(), 0)
                .kind(kind)
                .sentBytes(sentBytes)
                .sentAtNs(sentAtNs)
                .receivedBytes(flow.window.receivedBytes());
        courier.send(flow.remote, flow.remote.route(), MarkEncoder.BLOCK_LENGTH, carriage);
    }
}
