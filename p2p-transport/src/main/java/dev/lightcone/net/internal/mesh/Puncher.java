package dev.lightcone.net.internal.mesh;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.lightcone.internal.codecs.transport.EnvelopeEncoder;
import dev.lightcone.internal.codecs.transport.IntroductionDecoder;
import dev.lightcone.internal.codecs.transport.MessageKind;
import dev.lightcone.net.internal.crypto.Handshake;
import dev.lightcone.net.internal.node.Addresses;
import dev.lightcone.net.internal.node.Courier;
import dev.lightcone.net.internal.node.Node;
import dev.lightcone.net.internal.node.Route;
import dev.lightcone.net.internal.node.Traffic;
import java.net.InetSocketAddress;
import org.agrona.DirectBuffer;

/** Tries to turn forwarded routes into direct ones: the forwarder introduces both ends, and both probe at once. */
final class Puncher implements Rota.Task {
    private static final long INTRODUCTION_INTERVAL_NS = MILLISECONDS.toNanos(50);

    private final EnvelopeEncoder introduce = new EnvelopeEncoder();
    private final IntroductionDecoder introduction = new IntroductionDecoder();
    private final Node node;
    private final Links links;

    Puncher(Node node, Links links) {
        this.node = node;
        this.links = links;
    }

    @Override
    public boolean isDue(Link link, long nowNs) {
        if (link.remote.route() instanceof Route.Via && link.remote.silenceNs(nowNs) <= Traffic.SILENCE_NS) {
            link.punch.start(nowNs);
        } else {
            link.punch.stop();
        }
        return link.punch.isDue(nowNs);
    }

    @Override
    public void attempt(Link link, long nowNs) {
        link.punch.onAttempt(nowNs);
        if (link.remote.route() instanceof Route.Via via) {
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
        }
        Route.Direct known = link.remote.direct();
        if (known != null && !known.equals(link.introduced)) {
            node.prober().probe(link.remote, known, false);
        }
    }

    void onIntroduction(InetSocketAddress introducer, DirectBuffer message, int length) {
        Link link = links.named(introduction
                .wrap(message, 0, IntroductionDecoder.BLOCK_LENGTH, Handshake.VERSION)
                .name());
        if (link == null || !(link.isSought() || link.isMeeting()) || node.nowNs() < link.nextIntroductionNs) {
            return;
        }
        link.nextIntroductionNs = node.nowNs() + INTRODUCTION_INTERVAL_NS;
        InetSocketAddress address = Addresses.decode(introduction, length, introducer);
        if (address != null) {
            link.introduced = new Route.Direct(address);
            node.prober().probe(link.remote, link.introduced, false);
        }
    }
}
