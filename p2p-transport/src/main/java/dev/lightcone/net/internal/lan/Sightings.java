package dev.lightcone.net.internal.lan;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.lightcone.Listing;
import dev.lightcone.internal.codecs.transport.DatagramKind;
import dev.lightcone.internal.codecs.transport.SearchEncoder;
import dev.lightcone.net.internal.crypto.Handshake;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.agrona.concurrent.UnsafeBuffer;

/** The peers that have answered one search lately, in the order in which they first did. */
final class Sightings {
    static final int MAX_PEERS = 512;
    static final int MAX_PEERS_PER_ADDRESS = 32;

    /** Two answers in a row may be lost. */
    static final long KEPT_NS = MILLISECONDS.toNanos(3500);

    private record Heard(Sighting sighting, long heardNs) {}

    private final Map<InetSocketAddress, Heard> bySource = new LinkedHashMap<>();
    private final long searchId;

    Sightings(long searchId) {
        this.searchId = searchId;
    }

    byte[] search() {
        byte[] datagram = new byte[SearchEncoder.BLOCK_LENGTH];
        new SearchEncoder()
                .wrap(new UnsafeBuffer(datagram), 0)
                .version(Handshake.VERSION)
                .searchId(searchId)
                .head()
                .kind(DatagramKind.SEARCH);
        return datagram;
    }

    void onAnswer(InetSocketAddress from, byte[] datagram, long nowNs) {
        Sighting sighting =
                bySource.containsKey(from) || hasRoomFor(from) ? Advert.decode(datagram, searchId, from) : null;
        if (sighting != null) {
            bySource.put(from, new Heard(sighting, nowNs));
        }
    }

    void expire(long nowNs) {
        bySource.values().removeIf(heard -> nowNs - heard.heardNs() > KEPT_NS);
    }

    List<Sighting> peers() {
        return bySource.values().stream().map(Heard::sighting).toList();
    }

    /** Any peer of a running match answers, on each network that it shares with this machine. The first is kept. */
    List<Listing> matches() {
        List<Sighting> firsts = new ArrayList<>();
        for (Sighting peer : peers()) {
            if (firsts.stream().noneMatch(peer::isOfSameMatch)) {
                firsts.add(peer);
            }
        }
        return List.copyOf(firsts);
    }

    private boolean hasRoomFor(InetSocketAddress from) {
        return bySource.size() < MAX_PEERS
                && bySource.keySet().stream()
                                .filter(known -> known.getAddress().equals(from.getAddress()))
                                .count()
                        < MAX_PEERS_PER_ADDRESS;
    }
}
