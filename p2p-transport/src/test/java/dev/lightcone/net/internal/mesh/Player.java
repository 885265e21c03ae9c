package dev.lightcone.net.internal.mesh;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.Outcome;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.node.Route;
import dev.lightcone.net.internal.port.DatagramPort;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Stands in for a match: asks its contact for a seat, and then sends every member a timestamp each tick. */
final class Player implements Transport.Receiver {
    static final int TICK_BYTES = 170;

    /** A tick starts with a zero, which no frame of a channel does. */
    private static final int TIME_OFFSET = 1;

    /** What has arrived from one key. */
    static final class Arrivals {
        int link;
        int ticks;
        long lastNs;
        long longestGapNs;
        long longestDelayNs;
    }

    private final UnsafeBuffer packet = new UnsafeBuffer(new byte[Transport.MAX_PACKET_BYTES]);
    private final Map<PeerKey, Integer> members = new LinkedHashMap<>();
    private final Map<PeerKey, Arrivals> arrivals = new HashMap<>();
    private long nowNs;
    private long nextTickNs;

    final Signer signer;
    final MeshTransport transport;
    final List<String> failures = new ArrayList<>();
    long tickNs = SECONDS.toNanos(1) / 60;
    BulkEnd bulk;

    /** If set, the only links to send on. */
    List<Integer> targets;

    Player(DatagramPort port, Way way, Signer signer, Password password, RandomGenerator entropy) {
        this(new MeshTransport(port, way, signer, password, entropy), signer);
    }

    Player(MeshTransport transport, Signer signer) {
        this.signer = signer;
        this.transport = transport;
        packet.putStringWithoutLengthAscii(TIME_OFFSET + Long.BYTES, "the secret move");
    }

    static void seatTogether(Collection<Player> players) {
        players.forEach(
                one -> players.stream().filter(other -> !other.equals(one)).forEach(one::seat));
    }

    PeerKey key() {
        return signer.key();
    }

    void seat(Player other) {
        members.put(other.key(), transport.link(other.key()));
    }

    /** Sends to a peer on the link that it opened, as a host does in its lobby. */
    void seatAsNewcomer(Player other) {
        members.put(other.key(), from(other).link);
    }

    int linkTo(Player other) {
        return members.get(other.key());
    }

    Arrivals from(Player other) {
        return from(other.key());
    }

    Arrivals from(PeerKey key) {
        return arrivals.computeIfAbsent(key, unused -> new Arrivals());
    }

    boolean hears(Player other) {
        return from(other).ticks > 0 && nowNs - from(other).lastNs <= 6 * other.tickNs;
    }

    /** Returns the longest time without a packet since {@link #startMeasuring}, the present one included. */
    long longestGapMs(Player other) {
        return TimeUnit.NANOSECONDS.toMillis(Math.max(from(other).longestGapNs, nowNs - from(other).lastNs));
    }

    boolean isDirectTo(Player other) {
        return transport.route(linkTo(other)).orElse(null) instanceof Route.Direct;
    }

    void startMeasuring() {
        arrivals.replaceAll((key, old) -> new Arrivals());
        arrivals.values().forEach(fresh -> fresh.lastNs = nowNs);
    }

    void poll(long nowNs) {
        poll(nowNs, nowNs);
    }

    /** Measures in true time, and hands the transport the machine's clock. */
    void poll(long nowNs, long clockNs) {
        this.nowNs = nowNs;
        if (bulk != null) {
            bulk.advanceTo(clockNs);
        }
        transport.poll(clockNs, this);
        packet.putLong(TIME_OFFSET, nowNs);
        if (nowNs >= nextTickNs) {
            nextTickNs = Math.max(nextTickNs + tickNs, nowNs);
            links().forEach(link -> transport.send(link, packet, 0, TICK_BYTES));
        }
        if (bulk != null) {
            bulk.flush();
        }
        transport.flush();
    }

    private Collection<Integer> links() {
        if (targets != null) {
            return targets;
        }
        if (transport.referee() != Transport.NO_LINK) {
            return List.of(transport.referee());
        }
        return members.isEmpty() ? List.of(transport.contact()) : members.values();
    }

    @Override
    public void onPacket(int link, DirectBuffer buffer, int offset, int length) {
        Arrivals seen = arrivals.computeIfAbsent(transport.key(link), key -> new Arrivals());
        if (bulk != null) {
            bulk.onPacket(link, buffer, offset, length);
        }
        if (length != TICK_BYTES || buffer.getByte(offset) != 0) {
            return;
        }
        seen.link = link;
        seen.ticks++;
        seen.longestGapNs = Math.max(seen.longestGapNs, nowNs - seen.lastNs);
        seen.longestDelayNs = Math.max(seen.longestDelayNs, nowNs - buffer.getLong(offset + TIME_OFFSET));
        seen.lastNs = nowNs;
    }

    @Override
    public void onFailure(Outcome.Kind kind, String message) {
        failures.add(kind + ": " + message);
    }
}
