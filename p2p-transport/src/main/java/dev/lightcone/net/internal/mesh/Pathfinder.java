package dev.lightcone.net.internal.mesh;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.lightcone.internal.codecs.transport.MessageKind;
import dev.lightcone.net.internal.node.Node;
import dev.lightcone.net.internal.node.Route;

/**
 * Keeps a working route on every link that has a session.
 *
 * <p>Both ends send something at least every {@link #KEEP_ALIVE_NS}, so silence means trouble whatever the round trip.
 * The end that hears nothing searches: it probes each likely route, which also tells the other end to search, and the
 * first echo wins. Meanwhile packets go on a spare route too.
 */
final class Pathfinder {
    static final long KEEP_ALIVE_NS = MILLISECONDS.toNanos(130);

    /** One keep-alive may be lost, and the next be a frame late. */
    static final long SILENCE_NS = MILLISECONDS.toNanos(320);

    private final Node node;
    private final Links links;
    private final Candidates candidates;

    Pathfinder(Node node, Links links, Candidates candidates) {
        this.node = node;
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
            if (link.remote.idleNs(nowNs) >= KEEP_ALIVE_NS && link.remote.silenceNs(nowNs) < Candidates.EAGER_NS) {
                node.courier().sendBare(link.remote, link.remote.route(), MessageKind.KEEP_ALIVE);
            }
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
        link.isSilent = link.remote.silenceNs(nowNs) > SILENCE_NS;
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
