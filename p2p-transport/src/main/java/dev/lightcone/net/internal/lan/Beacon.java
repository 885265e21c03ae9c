package dev.lightcone.net.internal.lan;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.lightcone.net.internal.port.DatagramPort;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.Supplier;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Hears searches on a port that all of a machine's listed peers share, and answers from the peer's own, which thereby
 * shows where to join. It sends nothing unasked.
 */
public final class Beacon implements AutoCloseable {
    public static final int PORT = 17_777;
    private static final long POLL_INTERVAL_NS = MILLISECONDS.toNanos(50);

    private final LanSocket socket = new LanSocket(PORT);
    private final LanSocket.Handler handler = this::onSearch;
    private final DatagramPort port;
    private final Responder responder;
    private long nowNs;
    private long nextPollNs;

    public Beacon(DatagramPort port, Supplier<List<Subnet>> subnets, Supplier<@Nullable Advert> advert)
            throws IOException {
        this.port = port;
        this.responder = new Responder(subnets, advert);
    }

    /** The time counts from zero. */
    public void poll(long nowNs) {
        if (nowNs >= nextPollNs) {
            this.nowNs = nowNs;
            nextPollNs = nowNs + POLL_INTERVAL_NS;
            socket.poll(handler);
        }
    }

    @Override
    public void close() {
        socket.close();
    }

    private void onSearch(InetSocketAddress from, byte[] datagram) {
        byte[] answer = responder.answer(from, datagram, nowNs);
        if (answer != null) {
            port.sendPlain(from, new UnsafeBuffer(answer), 0, answer.length);
        }
    }
}
