package dev.lightcone.net.internal.node;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.internal.codecs.transport.BareEncoder;
import dev.lightcone.internal.codecs.transport.MessageKind;
import dev.lightcone.internal.link.Transport;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** The match's own packets, and the keep-alives between them. */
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
        flow.lastSentNs = node.nowNs();
        return isSent;
    }

    public void onPacket(Flow flow, int link, DirectBuffer message, int length, Transport.Receiver receiver) {
        flow.hasReceived = true;
        receiver.onPacket(link, message, HEADER_BYTES, length - HEADER_BYTES);
    }

    /** Returns whether the node has a route, and has lately been heard. */
    public boolean isReachable(Flow flow) {
        return flow.remote.route() != null && flow.remote.silenceNs(node.nowNs()) <= SILENCE_NS;
    }

    /** Sends a keep-alive if one is due. */
    public void keepAlive(Remote remote) {
        if (remote.idleNs(node.nowNs()) >= KEEP_ALIVE_NS && remote.silenceNs(node.nowNs()) < GONE_NS) {
            courier.sendBare(remote, remote.route(), MessageKind.KEEP_ALIVE);
        }
    }
}
