package dev.lightcone.net.internal.node;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.internal.codecs.transport.EnvelopeDecoder;
import dev.lightcone.internal.codecs.transport.EnvelopeEncoder;
import dev.lightcone.internal.codecs.transport.IntroductionEncoder;
import dev.lightcone.internal.codecs.transport.MessageKind;
import dev.lightcone.net.internal.crypto.Handshake;
import dev.lightcone.net.internal.crypto.Session;
import dev.lightcone.net.internal.port.DatagramPort;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Carries datagrams between other nodes, which it can neither read nor forge, and tells them where each other is. */
public final class Forwarder {
    private static final int MAX_INNER_BYTES =
            DatagramPort.MAX_DATAGRAM_BYTES - Session.OVERHEAD_BYTES - EnvelopeEncoder.BLOCK_LENGTH;

    private static final long GONE_NS = SECONDS.toNanos(5);

    /** Longer datagrams are mostly bulk. They go first when a sender nears its limit, so that its ticks get through. */
    private static final int TICK_BYTES = 600;

    private static final int INTRODUCTION_COST_BYTES = 1000;

    private final EnvelopeDecoder envelope = new EnvelopeDecoder();
    private final IntroductionEncoder introduction = new IntroductionEncoder();
    private final Remotes remotes;
    private final Courier courier;
    private long packets;
    private long bytes;
    private long dropped;

    Forwarder(Remotes remotes, Courier courier) {
        this.remotes = remotes;
        this.courier = courier;
    }

    public long packets() {
        return packets;
    }

    public long bytes() {
        return bytes;
    }

    /** Returns how many datagrams were for nobody whom their sender may reach, or beyond its rate. */
    public long dropped() {
        return dropped;
    }

    void onForward(Remote from, DirectBuffer message, int length, Node.Listener listener, long nowNs) {
        int innerLength = length - EnvelopeDecoder.BLOCK_LENGTH;
        int reserve = innerLength > TICK_BYTES ? Remote.FORWARDED_BURST_BYTES / 2 : 0;
        Remote to = addressee(from, message, listener, nowNs);
        if (to != null
                && innerLength <= MAX_INNER_BYTES
                && from.forwardingAllowance.has(length + reserve, nowNs)
                && from.forwardingAllowance.take(length, nowNs)
                && courier.sendEnvelope(
                        to,
                        MessageKind.FORWARDED,
                        from.name(),
                        message,
                        EnvelopeDecoder.BLOCK_LENGTH,
                        innerLength,
                        Courier.Carriage.STREAM)) {
            packets++;
            bytes += innerLength;
        } else {
            dropped++;
        }
    }

    /** Tells both ends at once, so that each one's probe opens its own NAT for the other's. */
    void onIntroduce(Remote from, DirectBuffer message, Node.Listener listener, long nowNs) {
        Remote to = addressee(from, message, listener, nowNs);
        if (to != null && from.forwardingAllowance.take(INTRODUCTION_COST_BYTES, nowNs)) {
            introduce(from, to);
            introduce(to, from);
        }
    }

    private @Nullable Remote addressee(Remote from, DirectBuffer message, Node.Listener listener, long nowNs) {
        Remote to = remotes.named(envelope.wrap(message, 0, EnvelopeDecoder.BLOCK_LENGTH, Handshake.VERSION)
                .name());
        boolean isAllowed = to != null
                && !to.equals(from)
                && from.isMember()
                && to.isMember()
                && to.silenceNs(nowNs) < GONE_NS
                && listener.areTogether(from, to);
        return isAllowed ? to : null;
    }

    private void introduce(Remote whom, Remote to) {
        Route.Direct seenAt = whom.direct();
        if (seenAt != null) {
            introduction
                    .wrap(courier.message(), 0)
                    .kind(MessageKind.INTRODUCTION)
                    .name(whom.name());
            int length = Addresses.encode(seenAt.address(), introduction);
            courier.send(to, to.direct(), length, Courier.Carriage.PLAIN);
        }
    }
}
