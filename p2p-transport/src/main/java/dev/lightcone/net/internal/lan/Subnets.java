package dev.lightcone.net.internal.lan;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.net.InetAddress;
import java.util.List;
import java.util.function.Supplier;

/** The networks to serve or to search, listed anew only every few seconds. */
final class Subnets {
    private static final long FRESH_NS = SECONDS.toNanos(4);

    private final Supplier<List<Subnet>> source;
    private List<Subnet> listed = List.of();
    private long staleNs;

    Subnets(Supplier<List<Subnet>> source) {
        this.source = source;
    }

    List<Subnet> get(long nowNs) {
        if (nowNs >= staleNs) {
            staleNs = nowNs + FRESH_NS;
            listed = source.get();
        }
        return listed;
    }

    boolean contain(InetAddress address, long nowNs) {
        return get(nowNs).stream().anyMatch(subnet -> subnet.contains(address));
    }
}
