package dev.lightcone.net.internal.node;

import dev.lightcone.internal.codecs.transport.BareEncoder;
import dev.lightcone.internal.codecs.transport.EnvelopeEncoder;
import dev.lightcone.internal.codecs.transport.MessageKind;
import dev.lightcone.net.internal.crypto.Session;
import dev.lightcone.net.internal.port.DatagramPort;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Seals messages and puts them on a route, inside an envelope to the forwarder if the route has one. */
public final class Courier {
    /** Whether a message rides the Aeron stream, in order with the match's packets, or travels as a plain datagram. */
    public enum Carriage {
        STREAM,
        PLAIN
    }

    private final UnsafeBuffer message = newBuffer();
    private final UnsafeBuffer sealed = newBuffer();
    private final UnsafeBuffer envelope = newBuffer();
    private final UnsafeBuffer sealedEnvelope = newBuffer();
    private final BareEncoder bare = new BareEncoder();
    private final EnvelopeEncoder envelopeEncoder = new EnvelopeEncoder();
    private final DatagramPort port;
    private long nowNs;

    Courier(DatagramPort port) {
        this.port = port;
    }

    static UnsafeBuffer newBuffer() {
        return new UnsafeBuffer(new byte[DatagramPort.MAX_DATAGRAM_BYTES]);
    }

    /** Returns the buffer in which to encode the next message, from its start. */
    public MutableDirectBuffer message() {
        return message;
    }

    /** Sends the {@link #message}, which stays as it is. Returns false if there is no session or route. */
    public boolean send(Remote to, @Nullable Route route, int length, Carriage carriage) {
        int sealedLength = seal(to, message, length, sealed);
        if (route == null || sealedLength == Session.FAILED) {
            return false;
        }
        if (route.equals(to.route())) {
            to.onSent(nowNs);
        }
        return sendDatagram(route, to.name(), sealed, sealedLength, carriage);
    }

    public void sendBare(Remote to, @Nullable Route route, MessageKind kind) {
        bare.wrap(message, 0).kind(kind);
        send(to, route, BareEncoder.BLOCK_LENGTH, Carriage.PLAIN);
    }

    /** Sends the {@link #message} in a session that is no node's present one. */
    void sendIn(Session session, Route.Direct route, int length) {
        int sealedLength = session.seal(message.byteArray(), length, sealed);
        if (sealedLength != Session.FAILED) {
            transmit(route, sealed, sealedLength, Carriage.PLAIN);
        }
    }

    /** Sends a datagram as it is. A forwarder needs the name of whom it is for. */
    boolean sendDatagram(Route route, long name, DirectBuffer datagram, int length, Carriage carriage) {
        if (route instanceof Route.Via via) {
            return sendEnvelope(via.forwarder(), MessageKind.FORWARD, name, datagram, 0, length, carriage);
        }
        transmit((Route.Direct) route, datagram, length, carriage);
        return true;
    }

    /** An envelope only ever goes direct, so no datagram is forwarded twice. */
    boolean sendEnvelope(
            Remote to, MessageKind kind, long name, DirectBuffer datagram, int offset, int length, Carriage carriage) {
        Route.Direct direct = to.direct();
        if (direct == null) {
            return false;
        }
        envelopeEncoder.wrap(envelope, 0).kind(kind).name(name);
        envelope.putBytes(EnvelopeEncoder.BLOCK_LENGTH, datagram, offset, length);
        int sealedLength = seal(to, envelope, EnvelopeEncoder.BLOCK_LENGTH + length, sealedEnvelope);
        if (sealedLength == Session.FAILED) {
            return false;
        }
        if (direct.equals(to.route())) {
            to.onSent(nowNs);
        }
        transmit(direct, sealedEnvelope, sealedLength, carriage);
        return true;
    }

    void setTime(long nowNs) {
        this.nowNs = nowNs;
    }

    private static int seal(Remote to, UnsafeBuffer plain, int length, UnsafeBuffer into) {
        return to.session == null ? Session.FAILED : to.session.seal(plain.byteArray(), length, into);
    }

    private void transmit(Route.Direct route, DirectBuffer datagram, int length, Carriage carriage) {
        if (carriage == Carriage.STREAM) {
            port.send(route.address(), datagram, 0, length);
        } else {
            port.sendPlain(route.address(), datagram, 0, length);
        }
    }
}
