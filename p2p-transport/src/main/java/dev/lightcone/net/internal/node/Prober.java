package dev.lightcone.net.internal.node;

import dev.lightcone.internal.codecs.transport.MessageKind;
import dev.lightcone.internal.codecs.transport.ProbeDecoder;
import dev.lightcone.internal.codecs.transport.ProbeEncoder;
import dev.lightcone.net.internal.crypto.Handshake;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;

/** Proves routes. Nothing is sent to an address in earnest until a probe to it has been echoed. */
public final class Prober {
    private final ProbeEncoder encoder = new ProbeEncoder();
    private final ProbeDecoder decoder = new ProbeDecoder();
    private final Courier courier;
    private final RandomGenerator entropy;

    Prober(Courier courier, RandomGenerator entropy) {
        this.courier = courier;
        this.entropy = entropy;
    }

    /** Sends a probe. A deaf one tells the other end that its own route has stopped working. */
    public void probe(Remote to, Route route, boolean isDeaf) {
        send(to, route, MessageKind.PROBE, to.probes.tokenFor(route, entropy), isDeaf);
    }

    /** Follows a node that a NAT has moved, or that has punched through. */
    void onArrival(Remote from, Route route, long nowNs) {
        if (route instanceof Route.Direct && !route.equals(from.route()) && from.probes.mayCheckAddress(nowNs)) {
            probe(from, route, false);
        }
    }

    void onProbe(Remote from, Route route, DirectBuffer message, Node.Listener listener) {
        decoder.wrap(message, 0, ProbeDecoder.BLOCK_LENGTH, Handshake.VERSION);
        send(from, route, MessageKind.PROBE_ECHO, decoder.token(), false);
        if (decoder.isDeaf() != 0) {
            listener.onUnheard(from, route);
        }
    }

    void onEcho(Remote from, DirectBuffer message, Node.Listener listener) {
        Route proven = from.probes.answer(decoder.wrap(message, 0, ProbeDecoder.BLOCK_LENGTH, Handshake.VERSION)
                .token());
        if (proven != null) {
            boolean wasWanted = listener.onProven(from);
            if (wasWanted || proven instanceof Route.Direct) {
                from.adopt(proven);
            }
        }
    }

    private void send(Remote to, Route route, MessageKind kind, long token, boolean isDeaf) {
        encoder.wrap(courier.message(), 0).kind(kind).token(token).isDeaf((short) (isDeaf ? 1 : 0));
        courier.send(to, route, ProbeEncoder.BLOCK_LENGTH, Courier.Carriage.PLAIN);
    }
}
