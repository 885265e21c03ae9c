package dev.lightcone.net.internal.node;

import static java.util.Objects.requireNonNull;

import dev.lightcone.internal.codecs.transport.AffiliationDecoder;
import dev.lightcone.internal.codecs.transport.BareDecoder;
import dev.lightcone.internal.codecs.transport.DatagramKind;
import dev.lightcone.internal.codecs.transport.EnterRoomDecoder;
import dev.lightcone.internal.codecs.transport.EnvelopeDecoder;
import dev.lightcone.internal.codecs.transport.HeadDecoder;
import dev.lightcone.internal.codecs.transport.InquiryDecoder;
import dev.lightcone.internal.codecs.transport.IntroductionDecoder;
import dev.lightcone.internal.codecs.transport.MessageKind;
import dev.lightcone.internal.codecs.transport.ProbeDecoder;
import dev.lightcone.internal.codecs.transport.RoomStatusDecoder;
import dev.lightcone.internal.codecs.transport.TwinDecoder;
import dev.lightcone.internal.codecs.transport.VoucherDecoder;
import dev.lightcone.net.internal.crypto.Handshake;
import dev.lightcone.net.internal.crypto.Session;
import dev.lightcone.net.internal.port.DatagramPort;
import java.net.InetSocketAddress;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Sorts what arrives: handshakes to their two ends, and sealed messages, once opened, to whom they concern. */
final class Inbox implements DatagramPort.Handler {
    private static final long UNNAMED = 0;

    private final UnsafeBuffer directMessage = Courier.newBuffer();
    private final UnsafeBuffer forwardedMessage = Courier.newBuffer();
    private final HeadDecoder head = new HeadDecoder();
    private final BareDecoder bare = new BareDecoder();
    private final EnvelopeDecoder envelope = new EnvelopeDecoder();
    private final Node node;
    private final DatagramPort port;
    private final Acceptor acceptor;
    private final Node.Listener listener;
    private Route.@Nullable Direct lastSource;
    private long rejected;

    Inbox(Node node, DatagramPort port, Acceptor acceptor, Node.Listener listener) {
        this.node = node;
        this.port = port;
        this.acceptor = acceptor;
        this.listener = listener;
    }

    long rejected() {
        return rejected;
    }

    @Override
    public void onDatagram(InetSocketAddress from, DirectBuffer buffer, int offset, int length) {
        int sessionId = length < HeadDecoder.ENCODED_LENGTH
                ? 0
                : head.wrap(buffer, offset).sessionId();
        if (!accept(source(from, sessionId), UNNAMED, buffer, offset, length)) {
            rejected++;
        }
    }

    /** Reuses the route of a known sender, or of a stranger who keeps sending, so that neither allocates. */
    private Route.Direct source(InetSocketAddress from, int sessionId) {
        Remote sender = node.remotes().withSession(sessionId);
        if (sender != null
                && sender.route() instanceof Route.Direct known
                && known.address().equals(from)) {
            return known;
        }
        if (lastSource == null || !lastSource.address().equals(from)) {
            lastSource = new Route.Direct(from);
        }
        return lastSource;
    }

    private boolean accept(Route route, long name, DirectBuffer buffer, int offset, int length) {
        if (length < HeadDecoder.ENCODED_LENGTH) {
            return false;
        }
        int sessionId = head.wrap(buffer, offset).sessionId();
        DatagramKind kind = head.kind();
        if ((sessionId != 0) != (kind == DatagramKind.SEALED || kind == DatagramKind.FINISH)) {
            return false;
        }
        return switch (kind) {
            case SEALED -> open(route, sessionId, buffer, offset, length);
            case HELLO -> acceptor.onHello(route, name, buffer, offset, length, node.nowNs());
            case FINISH -> acceptor.onFinish(route, sessionId, buffer, offset, length, node.nowNs());
            case RETRY -> node.dialler().onRetry(route, buffer, offset, length, node.nowNs());
            case REFUSAL -> node.dialler().onRefusal(buffer, offset, length);
            case WELCOME -> node.dialler().onWelcome(route, buffer, offset, length, node.nowNs());
            default -> false;
        };
    }

    private boolean open(Route route, int sessionId, DirectBuffer buffer, int offset, int length) {
        Remote from = node.remotes().withSession(sessionId);
        if (from == null) {
            return acceptor.isAwaiting(sessionId);
        }
        Displaced displaced =
                from.displaced != null && from.displaced.session.id() == sessionId ? from.displaced : null;
        Session present = from.session != null && from.session.id() == sessionId ? from.session : from.previousSession;
        Session session = displaced == null ? present : displaced.session;
        UnsafeBuffer message = route instanceof Route.Direct ? directMessage : forwardedMessage;
        int messageLength = requireNonNull(session).open(buffer, offset, length, message.byteArray());
        if (messageLength == Session.FAILED) {
            return false;
        }
        MessageKind kind = bare.wrap(message, 0, BareDecoder.BLOCK_LENGTH, Handshake.VERSION)
                .kind();
        if (messageLength < leastLength(kind)) {
            return false;
        }
        if (displaced != null) {
            node.twins().onDisplacedMessage(from, displaced, kind, message, node.nowNs());
            return true;
        }
        from.onHeard(node.nowNs());
        boolean isValid = dispatch(from, route, kind, message, messageLength);
        if (route instanceof Route.Direct direct && direct.equals(from.direct())) {
            port.onAuthentic(direct.address());
        }
        node.prober().onArrival(from, route, node.nowNs());
        return isValid;
    }

    private boolean dispatch(Remote from, Route route, MessageKind kind, DirectBuffer message, int length) {
        switch (kind) {
            case KEEP_ALIVE -> {}
            case GOODBYE -> from.onGoodbye();
            case PROBE -> node.prober().onProbe(from, route, message, listener);
            case PROBE_ECHO -> node.prober().onEcho(from, message, listener);
            case INTRODUCE -> node.forwarder().onIntroduce(from, message, listener, node.nowNs());
            case FORWARD -> node.forwarder().onForward(from, message, length, listener, node.nowNs());
            case DISPLACED, FOR_TWIN, FROM_TWIN -> {
                return node.twins().onMessage(from, kind, message, node.nowNs());
            }
            case FORWARDED -> {
                return route instanceof Route.Direct && unwrap(from, message, length);
            }
            default -> {
                return listener.onMessage(from, route, kind, message, length);
            }
        }
        return true;
    }

    /** What a node that we don't yet know as a forwarder passes on is early, not forged: it will be repeated. */
    private boolean unwrap(Remote forwarder, DirectBuffer message, int length) {
        int header = EnvelopeDecoder.BLOCK_LENGTH;
        long name = envelope.wrap(message, 0, header, Handshake.VERSION).name();
        return !listener.isForwarder(forwarder)
                || accept(forwarder.asForwarder(), name, message, header, length - header);
    }

    private static int leastLength(MessageKind kind) {
        return switch (kind) {
            case PACKET, KEEP_ALIVE, GOODBYE, VOUCHER_REQUEST, DISPLACED, FULL -> BareDecoder.BLOCK_LENGTH;
            case PROBE, PROBE_ECHO -> ProbeDecoder.BLOCK_LENGTH;
            case FORWARD, FORWARDED, INTRODUCE -> EnvelopeDecoder.BLOCK_LENGTH;
            case INTRODUCTION -> IntroductionDecoder.BLOCK_LENGTH;
            case ENTER_ROOM -> EnterRoomDecoder.BLOCK_LENGTH;
            case ROOM_STATUS -> RoomStatusDecoder.BLOCK_LENGTH;
            case INQUIRY -> InquiryDecoder.BLOCK_LENGTH;
            case AFFILIATION -> AffiliationDecoder.BLOCK_LENGTH;
            case VOUCHER -> VoucherDecoder.BLOCK_LENGTH;
            case FOR_TWIN, FROM_TWIN -> TwinDecoder.BLOCK_LENGTH;
            default -> Integer.MAX_VALUE;
        };
    }
}
