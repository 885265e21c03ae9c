package dev.lightcone.net.internal.lan;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.Listing;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/** Broadcasts a search on some networks once a second, and gathers the answers that come from them. */
public final class Seeker implements AutoCloseable {
    private static final long SEARCH_INTERVAL_NS = SECONDS.toNanos(1);

    private final LanSocket socket = new LanSocket(0);
    private final Subnets subnets;
    private final Sightings sightings;
    private long nextSearchNs;

    public Seeker(Supplier<List<Subnet>> subnets, RandomGenerator entropy) throws IOException {
        this.subnets = new Subnets(subnets);
        this.sightings = new Sightings(entropy.nextLong());
    }

    /** Does what is due, and returns how many datagrams it read. The time counts from zero. */
    public int poll(long nowNs) {
        if (nowNs >= nextSearchNs) {
            nextSearchNs = nowNs + SEARCH_INTERVAL_NS;
            // Loopback goes last, so that a match on this machine is listed at an address that others can use too.
            subnets.get(nowNs).stream()
                    .map(Subnet::broadcast)
                    .filter(Objects::nonNull)
                    .distinct()
                    .sorted(Comparator.comparing(InetAddress::isLoopbackAddress))
                    .forEach(all -> socket.send(sightings.search(), new InetSocketAddress(all, Beacon.PORT)));
        }
        int work = socket.poll((from, datagram) -> {
            if (subnets.contain(from.getAddress(), nowNs)) {
                sightings.onAnswer(from, datagram, nowNs);
            }
        });
        sightings.expire(nowNs);
        return work;
    }

    public List<Sighting> peers() {
        return sightings.peers();
    }

    public List<Listing> matches() {
        return sightings.matches();
    }

    @Override
    public void close() {
        socket.close();
    }
}
