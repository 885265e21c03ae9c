package dev.lightcone.net.internal.mesh;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.internal.codecs.transport.EnvelopeEncoder;
import dev.lightcone.internal.codecs.transport.IntroductionDecoder;
import dev.lightcone.internal.codecs.transport.MessageKind;
import dev.lightcone.net.internal.crypto.Handshake;
import dev.lightcone.net.internal.node.Addresses;
import dev.lightcone.net.internal.node.Courier;
import dev.lightcone.net.internal.node.Node;
import dev.lightcone.net.internal.node.Remote;
import dev.lightcone.net.internal.node.Route;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;

/**
 * Keeps a working route on every link.
 *
 * <p>Both ends send something at least every {@link #KEEP_ALIVE_NS}, so silence means trouble whatever the round trip.
 * The end that hears nothing searches: it probes each likely route, which also tells the other end to search, and the
 * first echo wins. Meanwhile packets go on a spare route too. A forwarded route gives way to a direct one as soon as a
 * hole is punched.
 */
final class Pathfinder {
    static final long KEEP_ALIVE_NS = MILLISECONDS.toNanos(130);

    /** One keep-alive may be lost, and the next be a frame late. */
    static final long SILENCE_NS = MILLISECONDS.toNanos(320);

    private static final long REDIAL_SILENCE_NS = SECONDS.toNanos(1);

    /** After this long the other end is probably gone, and each attempt tries fewer routes. */
    private static final long EAGER_NS = SECONDS.toNanos(3);

    private static final long INTRODUCTION_INTERVAL_NS = MILLISECONDS.toNanos(50);
    private static final int FORWARDERS_PER_ATTEMPT = 3;

    private final List<Route> routes = new ArrayList<>();
    private final EnvelopeEncoder introduce = new EnvelopeEncoder();
    private final IntroductionDecoder introduction = new IntroductionDecoder();
    private final Node node;
    private final Links links;
    private final Forwarders forwarders;

    Pathfinder(Node node, Links links, Forwarders forwarders) {
        this.node = node;
        this.links = links;
        this.forwarders = forwarders;
    }

    void upkeep(long nowNs) {
        for (int i = 0; i < links.size(); i++) {
            Link link = links.get(i);
            if (link.isSought()) {
                redial(link, nowNs);
                if (link.remote.hasSession()) {
                    search(link, nowNs);
                    punch(link, nowNs);
                }
            }
            if (link.remote.idleNs(nowNs) >= KEEP_ALIVE_NS && link.remote.silenceNs(nowNs) < EAGER_NS) {
                node.courier().sendBare(link.remote, link.remote.route(), MessageKind.KEEP_ALIVE);
            }
        }
    }

    /** The route by which the complaint came works in at least one direction, which makes it the best spare. */
    void onUnheard(Link link, Route route) {
        if (link.isSought()) {
            link.search.start(node.nowNs());
            if (route instanceof Route.Via via && !via.equals(link.remote.route())) {
                link.spare = via;
            }
        }
    }

    /** Returns whether the link was searching. */
    boolean onProven(Link link) {
        boolean wasSearching = link.search.isRunning();
        link.search.stop();
        link.spare = null;
        return wasSearching;
    }

    void onIntroduction(InetSocketAddress introducer, DirectBuffer message) {
        Link link = links.named(introduction
                .wrap(message, 0, IntroductionDecoder.BLOCK_LENGTH, Handshake.VERSION)
                .name());
        if (link == null || !link.isSought() || node.nowNs() < link.nextIntroductionNs) {
            return;
        }
        link.nextIntroductionNs = node.nowNs() + INTRODUCTION_INTERVAL_NS;
        InetSocketAddress address = Addresses.decode(introduction, introducer);
        if (address != null) {
            link.introduced = new Route.Direct(address);
            node.prober().probe(link.remote, link.introduced, false);
        }
    }

    private void redial(Link link, long nowNs) {
        if (link.remote.hasSession() && link.remote.silenceNs(nowNs) < REDIAL_SILENCE_NS) {
            link.redial.stop();
            node.dialler().hangUp(link.dial);
            return;
        }
        link.redial.start(nowNs);
        if (link.redial.isDue(nowNs) && node.dialler().knock(link.dial, routesToTry(link, link.redial, nowNs), nowNs)) {
            link.redial.onAttempt(nowNs);
        }
    }

    private void search(Link link, long nowNs) {
        Remote remote = link.remote;
        boolean isSilent = remote.silenceNs(nowNs) > SILENCE_NS;
        if (link.wasSilent && !isSilent && link.search.isRunning()) {
            // It is back, so a search that had slowed down is worth hurrying again.
            link.search.stop();
            link.search.start(nowNs);
        }
        link.wasSilent = isSilent;
        if (isSilent
                || (remote.route() instanceof Route.Via via && via.forwarder().hasLeft())) {
            link.search.start(nowNs);
        }
        if (!link.search.isDue(nowNs)) {
            return;
        }
        link.search.onAttempt(nowNs);
        List<Route> candidates = routesToTry(link, link.search, nowNs);
        for (int i = 0; i < candidates.size(); i++) {
            Route route = candidates.get(i);
            node.prober().probe(remote, route, isSilent);
            if (link.spare == null && route instanceof Route.Via via && !via.equals(remote.route())) {
                link.spare = via;
            }
        }
        if (link.search.elapsedNs(nowNs) > EAGER_NS) {
            link.spare = null;
        }
    }

    private void punch(Link link, long nowNs) {
        if (!(link.remote.route() instanceof Route.Via via) || link.wasSilent) {
            link.punch.stop();
            return;
        }
        link.punch.start(nowNs);
        if (link.punch.isDue(nowNs)) {
            link.punch.onAttempt(nowNs);
            introduce
                    .wrap(node.courier().message(), 0)
                    .kind(MessageKind.INTRODUCE)
                    .name(link.remote.name());
            node.courier()
                    .send(
                            via.forwarder(),
                            via.forwarder().direct(),
                            EnvelopeEncoder.BLOCK_LENGTH,
                            Courier.Carriage.PLAIN);
            Route.Direct known = link.remote.direct();
            if (known != null && !known.equals(link.introduced)) {
                node.prober().probe(link.remote, known, false);
            }
        }
    }

    private List<Route> routesToTry(Link link, Backoff effort, long nowNs) {
        routes.clear();
        Forwarders.add(link.remote.direct(), routes);
        Forwarders.add(link.spare, routes);
        int direct = routes.size();
        if (effort.elapsedNs(nowNs) < EAGER_NS) {
            Forwarders.add(link.remote.route(), routes);
            forwarders.addLikeliest(link, routes, nowNs);
            forwarders.addNext(FORWARDERS_PER_ATTEMPT, link, routes, nowNs);
        } else {
            // Every other attempt is likely to work; the rest make sure that each neighbour is tried in the end.
            link.isTurnOfLikeliest = !link.isTurnOfLikeliest;
            if (!link.isTurnOfLikeliest) {
                forwarders.addNext(1, link, routes, nowNs);
            }
            if (routes.size() == direct) {
                forwarders.addLikeliest(link, routes, nowNs);
            }
        }
        return routes;
    }
}
