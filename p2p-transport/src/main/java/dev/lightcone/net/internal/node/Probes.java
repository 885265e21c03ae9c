package dev.lightcone.net.internal.node;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The unanswered probes to one node. Only an echo of a probe's secret token proves its route. */
final class Probes {
    private static final int CAPACITY = 64;
    private static final long CHECK_INTERVAL_NS = MILLISECONDS.toNanos(50);

    private final Map<Route, Long> tokens = new LinkedHashMap<>();
    private long lastCheckNs = Remote.NEVER_NS;

    /** Repeats share a token, so that an echo counts however long the round trip is. */
    long tokenFor(Route route, RandomGenerator entropy) {
        if (tokens.size() == CAPACITY && !tokens.containsKey(route)) {
            tokens.remove(tokens.keySet().iterator().next());
        }
        return tokens.computeIfAbsent(route, unused -> entropy.nextLong());
    }

    /** Returns the route that an echo proves, once. */
    @Nullable
    Route answer(long token) {
        for (Map.Entry<Route, Long> probe : tokens.entrySet()) {
            if (probe.getValue() == token) {
                Route route = probe.getKey();
                tokens.remove(route);
                return route;
            }
        }
        return null;
    }

    /** Paces the probes that a datagram from a new address sets off. */
    boolean mayCheckAddress(long nowNs) {
        boolean isDue = nowNs - lastCheckNs >= CHECK_INTERVAL_NS;
        if (isDue) {
            lastCheckNs = nowNs;
        }
        return isDue;
    }
}
