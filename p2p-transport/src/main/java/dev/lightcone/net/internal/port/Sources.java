package dev.lightcone.net.internal.port;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.agrona.collections.Hashing;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the socket, and so the source address, for each destination: the one that it sends to, since its firewall
 * lets in nothing else.
 *
 * <p>An authentic datagram pins the choice for as long as more arrive there, so that forged ones can't move it and two
 * ends can't chase each other between addresses. Strangers share a table of fixed size. Once a destination is silent,
 * our old address may be the one that is dead, so the system's choice gets every other datagram.
 */
final class Sources {
    /** Three keep-alives. */
    static final long SILENCE_NS = MILLISECONDS.toNanos(400);

    private static final int ARRIVALS = 256;
    private static final int MAX_PINS = 4096;

    /** Where and when a remote address was last heard. */
    private static final class Sighting {
        @Nullable
        InetSocketAddress remote;

        @Nullable
        UdpSocket socket;

        long timeNs;
        boolean isSystemsTurn;

        boolean isFresh(long nowNs) {
            return socket != null && socket.isOpen() && nowNs - timeNs < SILENCE_NS;
        }
    }

    private final Sighting[] arrivals = new Sighting[ARRIVALS];
    private final Map<InetSocketAddress, Sighting> pins = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);

    Sources() {
        Arrays.setAll(arrivals, i -> new Sighting());
    }

    void onArrival(InetSocketAddress from, UdpSocket socket, long nowNs) {
        Sighting arrival = slot(from);
        arrival.remote = from;
        arrival.socket = socket;
        arrival.timeNs = nowNs;
    }

    /** The latest datagram from this address was authentic. */
    void pin(InetSocketAddress from, long nowNs) {
        Sighting arrival = arrival(from);
        if (arrival == null) {
            return;
        }
        Sighting pin = pins.get(from);
        if (pin == null) {
            if (pins.size() == MAX_PINS) {
                pins.remove(pins.keySet().iterator().next());
            }
            pin = new Sighting();
            pins.put(from, pin);
        }
        if (!pin.isFresh(nowNs) || Objects.equals(pin.socket, arrival.socket)) {
            pin.socket = arrival.socket;
            pin.timeNs = nowNs;
        }
    }

    /** Returns null to leave the choice to the system. */
    @Nullable
    UdpSocket socketFor(InetSocketAddress to, long nowNs) {
        Sighting pin = pins.get(to);
        if (pin != null && pin.isFresh(nowNs)) {
            return pin.socket;
        }
        UdpSocket heardOn = arrivalSocket(to, nowNs);
        if (heardOn != null) {
            return heardOn;
        }
        if (pin == null || pin.socket == null || !pin.socket.isOpen()) {
            return null;
        }
        pin.isSystemsTurn = !pin.isSystemsTurn;
        return pin.isSystemsTurn ? null : pin.socket;
    }

    /** Returns where the last datagram from an address came in, if that was just now. */
    @Nullable
    UdpSocket arrivalSocket(InetSocketAddress from, long nowNs) {
        Sighting arrival = arrival(from);
        return arrival != null && arrival.isFresh(nowNs) ? arrival.socket : null;
    }

    private @Nullable Sighting arrival(InetSocketAddress remote) {
        Sighting arrival = slot(remote);
        return remote.equals(arrival.remote) ? arrival : null;
    }

    private Sighting slot(InetSocketAddress remote) {
        return arrivals[Hashing.hash(remote.hashCode(), ARRIVALS - 1)];
    }
}
