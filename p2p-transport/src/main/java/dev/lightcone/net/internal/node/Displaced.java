package dev.lightcone.net.internal.node;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.lightcone.internal.codecs.transport.BareEncoder;
import dev.lightcone.internal.codecs.transport.MessageKind;
import dev.lightcone.net.internal.crypto.Session;

/**
 * A process whose link another with its identity has taken. Its session is kept only so that the two can settle which is
 * the newer: see {@link Twins}.
 */
final class Displaced {
    private static final long NOTICE_INTERVAL_NS = MILLISECONDS.toNanos(200);

    final Session session;
    private final Route route;
    private long nextNoticeNs;

    Displaced(Session session, Route route) {
        this.session = session;
        this.route = route;
    }

    long run() {
        return session.partner().run();
    }

    /** Tells it again for as long as it keeps sending, so that no loss leaves it in the dark. */
    void onHeard(Courier courier, long nowNs) {
        if (nowNs >= nextNoticeNs) {
            nextNoticeNs = nowNs + NOTICE_INTERVAL_NS;
            new BareEncoder().wrap(courier.message(), 0).kind(MessageKind.DISPLACED);
            send(courier, BareEncoder.BLOCK_LENGTH);
        }
    }

    /** Sends the courier's message. A forwarder would hand it to the other process, and does the telling itself. */
    void send(Courier courier, int length) {
        if (route instanceof Route.Direct direct) {
            courier.sendIn(session, direct, length);
        }
    }
}
