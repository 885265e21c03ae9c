package dev.lightcone.net.internal.mesh;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.lightcone.net.internal.node.Remote;
import dev.lightcone.net.internal.node.Route;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Suggests through whom a member might be reached. Nobody advertises routes: a probe shows whether one works. */
final class Forwarders {
    private static final long USABLE_SILENCE_NS = MILLISECONDS.toNanos(1500);

    private final Links links;
    private final Entrance entrance;

    Forwarders(Links links, Entrance entrance) {
        this.links = links;
        this.entrance = entrance;
    }

    /** Adds the relay and the oldest link, which is the way that this peer came in and so the likeliest to reach all. */
    void addLikeliest(Link target, List<Route> routes, long nowNs) {
        Remote relay = entrance.relay();
        if (relay != null && relay.silenceNs(nowNs) < USABLE_SILENCE_NS) {
            add(relay.asForwarder(), routes);
        }
        for (int i = 0; i < links.size(); i++) {
            if (canForward(links.get(i), target, nowNs)) {
                add(links.get(i).remote.asForwarder(), routes);
                return;
            }
        }
    }

    /** Adds up to {@code count} neighbours, going on from where the last call for this target stopped. */
    void addNext(int count, Link target, List<Route> routes, long nowNs) {
        int wanted = routes.size() + count;
        for (int i = 0; i < links.size() && routes.size() < wanted; i++) {
            target.forwarderCursor = (target.forwarderCursor + 1) % links.size();
            Link candidate = links.get(target.forwarderCursor);
            if (canForward(candidate, target, nowNs)) {
                add(candidate.remote.asForwarder(), routes);
            }
        }
    }

    static void add(@Nullable Route route, List<Route> routes) {
        if (route != null && !routes.contains(route)) {
            routes.add(route);
        }
    }

    private static boolean canForward(Link candidate, Link target, long nowNs) {
        return !candidate.equals(target)
                && candidate.isSought()
                && candidate.remote.route() instanceof Route.Direct
                && candidate.remote.silenceNs(nowNs) < USABLE_SILENCE_NS;
    }
}
