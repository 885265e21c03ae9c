package dev.lightcone.net.internal.referee;

import dev.lightcone.net.internal.node.Flow;
import dev.lightcone.net.internal.node.Remote;
import dev.lightcone.net.internal.node.TokenBucket;

/** One player's or spectator's link to the referee. */
final class Client {
    static final int PACKETS_PER_SECOND = 2000;
    static final int BURST_PACKETS = 500;

    /** Longer packets are mostly bulk. They go first when a client nears its limit, so that its ticks get through. */
    private static final int TICK_BYTES = 600;

    final int number;
    final Remote remote;
    final Flow flow;

    /** Where the link was opened from. It counts there even after the client has moved. */
    final long subscriber;

    private final TokenBucket allowance = new TokenBucket(PACKETS_PER_SECOND, BURST_PACKETS);

    Client(int number, Remote remote, long subscriber) {
        this.number = number;
        this.remote = remote;
        this.flow = new Flow(remote);
        this.subscriber = subscriber;
    }

    /** Returns whether a message of this length is within the client's rate, and counts it if so. */
    boolean admits(int length, long nowNs) {
        int reserve = length > TICK_BYTES ? BURST_PACKETS / 2 : 0;
        return allowance.has(1 + reserve, nowNs) && allowance.take(1, nowNs);
    }
}
