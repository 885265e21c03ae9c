package dev.lightcone.net.internal.mesh;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.net.internal.node.Node;
import dev.lightcone.net.internal.node.Remote;
import dev.lightcone.net.internal.node.Route;
import dev.lightcone.net.internal.node.Whereabouts;
import org.jspecify.annotations.Nullable;

/**
 * Dials peers that are no members, on a stranger's word of where they are: for a few seconds each, and at a rate of its
 * own. Afterwards such a link is like a newcomer's.
 */
final class Meetings {
    static final long EFFORT_NS = SECONDS.toNanos(10);

    private final Node node;
    private final Links links;
    private final Rota dials;
    private final Rota punches;

    Meetings(Node node, Links links, Redialler redialler, Puncher puncher) {
        this.node = node;
        this.links = links;
        this.dials = new Rota(links, Link::isMeeting, redialler, 0);
        this.punches = new Rota(links, Link::isMeeting, puncher, 0);
    }

    /** Returns null if there is no number to spare. A link that is sought anyway is left as it is. */
    @Nullable
    Link begin(Remote remote, byte[] whereabouts) {
        Link link = links.openForMeeting(remote);
        if (link != null && !link.isSought()) {
            Route.Direct told = Whereabouts.read(whereabouts, node);
            link.introduced = told == null ? link.introduced : told;
            link.meetingEndNs = node.nowNs() + EFFORT_NS;
        }
        return link;
    }

    void upkeep(long nowNs) {
        for (int i = 0; i < links.size(); i++) {
            Link link = links.get(i);
            if (link.isMeeting() && nowNs >= link.meetingEndNs) {
                link.meetingEndNs = 0;
                link.redial.stop();
                link.punch.stop();
                node.dialler().hangUp(link.dial);
            }
        }
        dials.upkeep(nowNs);
        punches.upkeep(nowNs);
    }
}
