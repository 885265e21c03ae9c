package dev.lightcone.net.internal.mesh;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.net.internal.node.Remote;
import dev.lightcone.net.internal.node.Route;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Suggests routes on which a member might be reached. Nobody advertises routes: trying one shows whether it works. */
final class Candidates {
    /** After trying for this long, the member is probably gone, and each attempt gets fewer routes. */
    static final long EAGER_NS = SECONDS.toNanos(3);

    private static final long USABLE_SILENCE_NS = MILLISECONDS.toNanos(1500);
    private static final int NEIGHBOURS_PER_ATTEMPT = 3;

    private final List<Route> routes = new ArrayList<>();
    private final Links links;
    private final Entrance entrance;

    Candidates(Links links, Entrance entrance) {
        this.links = links;
        this.entrance = entrance;
    }

    /** Returns the routes for the next attempt of an effort, valid until the next call. */
    List<Route> next(Link target, Backoff effort, long nowNs) {
        routes.clear();
        add(target.remote.direct());
        add(target.spare);
        if (!target.isSought()) {
            // A newcomer may show us the way, but may not make us trouble the members.
            add(target.remote.route());
            if (target.isMeeting()) {
                add(target.introduced);
                addRelay(nowNs);
            }
            return routes;
        }
        // The forwarder that named this address may be gone by the time that it can be reached.
        add(target.introduced);
        int known = routes.size();
        if (effort.elapsedNs(nowNs) < EAGER_NS) {
            add(target.remote.route());
            addLikeliest(target, nowNs);
            addNeighbours(NEIGHBOURS_PER_ATTEMPT, target, nowNs);
            return routes;
        }
        // Every other attempt is likely to work; the rest make sure that each neighbour is tried in the end.
        if (effort.attempts() % 2 == 0) {
            addNeighbours(1, target, nowNs);
        }
        if (routes.size() == known) {
            addLikeliest(target, nowNs);
        }
        return routes;
    }

    /** Adds the relay and the oldest link, which is the way that this peer came in and so the likeliest to reach all. */
    private void addLikeliest(Link target, long nowNs) {
        addRelay(nowNs);
        for (int i = 0; i < links.size(); i++) {
            if (canForward(links.get(i), target, nowNs)) {
                add(links.get(i).remote.asForwarder());
                return;
            }
        }
    }

    private void addRelay(long nowNs) {
        Remote relay = entrance.relay();
        if (relay != null && relay.silenceNs(nowNs) < USABLE_SILENCE_NS) {
            add(relay.asForwarder());
        }
    }

    /** Goes on from where the last call for this target stopped. */
    private void addNeighbours(int count, Link target, long nowNs) {
        int wanted = routes.size() + count;
        for (int i = 0; i < links.size() && routes.size() < wanted; i++) {
            target.forwarderCursor = (target.forwarderCursor + 1) % links.size();
            Link candidate = links.get(target.forwarderCursor);
            if (canForward(candidate, target, nowNs)) {
                add(candidate.remote.asForwarder());
            }
        }
    }

    private void add(@Nullable Route route) {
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
