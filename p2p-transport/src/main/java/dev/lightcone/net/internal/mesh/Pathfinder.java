package dev.lightcone.net.internal.mesh;

import dev.lightcone.net.internal.node.Node;
import dev.lightcone.net.internal.node.Route;
import dev.lightcone.net.internal.node.Traffic;

/**
 * Keeps a working route on every link that has a session.
 *
 * <p>Both ends send something at least every {@link Traffic#KEEP_ALIVE_NS}, so silence means trouble whatever the round trip.
 * The end that hears nothing searches: it probes each likely route, which also tells the other end to search, and the
 * first echo wins. Meanwhile packets go on a spare route too.
 */
final class Pathfinder {
    private final Node node;
    private final Traffic traffic;
    private final Links links;
    private final Candidates candidates;

    Pathfinder(Node node, Traffic traffic, Links links, Candidates candidates) {
        this.node = node;
        this.traffic = traffic;
        this.links = links;
        this.candidates = candidates;
    }

    void upkeep(long nowNs) {
        for (int i = 0; i < links.size(); i++) {
            Link link = links.get(i);
            if (link.isSought() && link.remote.hasSession()) {
                watch(link, nowNs);
            }
            if (link.search.isDue(nowNs)) {
                search(link, nowNs);
            }
            traffic.keepAlive(link.remote);
        }
    }

    /** The route by which the complaint came works in at least one direction, which makes it the best spare. */
    void onUnheard(Link link, Route route) {
        link.search.start(node.nowNs());
        if (route instanceof Route.Via via && !via.equals(link.remote.route())) {
            link.spare = via;
        }
    }

    /** Returns whether the link was searching. */
    boolean onProven(Link link) {
        boolean wasSearching = link.search.isRunning();
        link.search.stop();
        link.spare = null;
        return wasSearching;
    }

    private static void watch(Link link, long nowNs) {
        boolean wasSilent = link.isSilent;
        link.isSilent = link.remote.silenceNs(nowNs) > Traffic.SILENCE_NS;
        if (wasSilent && !link.isSilent && link.search.isRunning()) {
            // It is back, so a search that had slowed down is worth hurrying again.
            link.search.stop();
            link.search.start(nowNs);
        }
        if (link.isSilent
                || (link.remote.route() instanceof Route.Via via
                        && via.forwarder().hasLeft())) {
            link.search.start(nowNs);
        }
    }

    private void search(Link link, long nowNs) {
        for (Route route : candidates.next(link, link.search, nowNs)) {
            node.prober().probe(link.remote, route, link.isSilent);
            if (link.spare == null && route instanceof Route.Via via && !via.equals(link.remote.route())) {
                link.spare = via;
            }
        }
        link.search.onAttempt(nowNs);
        if (link.search.elapsedNs(nowNs) > Candidates.EAGER_NS) {
            link.spare = null;
        }
    }
}
