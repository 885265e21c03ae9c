package dev.lightcone.net.internal.mesh;

import dev.lightcone.net.internal.node.TokenBucket;
import java.util.function.Predicate;

/**
 * Gives the links turns at something that costs a forwarder bandwidth, at a bounded rate. When a large match starts,
 * every pair wants a handshake through the host at once, and unpaced repeats would swamp its uplink.
 */
final class Rota {
    private static final int TURNS_PER_SECOND = 25;
    private static final int TURNS_AT_ONCE = 12;

    /** The work that links take turns at. */
    interface Task {
        boolean isDue(Link link, long nowNs);

        void attempt(Link link, long nowNs);
    }

    private final TokenBucket turns = new TokenBucket(TURNS_PER_SECOND, TURNS_AT_ONCE);
    private final Links links;
    private final Predicate<Link> takesPart;
    private final Task task;
    private int next;

    /** Peers should differ in their {@code first} link, or all would call on the same one together. */
    Rota(Links links, Predicate<Link> takesPart, Task task, int first) {
        this.links = links;
        this.takesPart = takesPart;
        this.task = task;
        this.next = first;
    }

    void upkeep(long nowNs) {
        long start = next;
        for (int i = 0; i < links.size(); i++) {
            int index = Math.floorMod(start + i, links.size());
            Link link = links.get(index);
            if (takesPart.test(link) && task.isDue(link, nowNs) && turns.take(1, nowNs)) {
                task.attempt(link, nowNs);
                next = index + 1;
            }
        }
    }
}
