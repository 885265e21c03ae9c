package dev.lightcone.internal.referee;

import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.FlowDecoder;
import dev.lightcone.internal.codecs.wire.FollowDecoder;
import dev.lightcone.internal.feed.Feed;
import dev.lightcone.internal.feed.Feeder;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.time.Ration;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Packet;
import dev.lightcone.internal.wire.Wire;
import org.agrona.DirectBuffer;

/** One process of a seat's owner, as the referee hears it. A restart begins another. */
final class Visit {
    final Remote remote;
    final Feeder feeder;
    final SeatMoves moves;

    private final Time time;
    private final FlowDecoder flow = new FlowDecoder();
    private boolean isReady;
    private boolean isOver;
    private long settledTick;

    Visit(Remote remote, Packet packet, Time time, long tickNs, Feed feed, int number, Ration ration) {
        this.remote = remote;
        this.time = time;
        moves = new SeatMoves(ration);
        feeder = new Feeder(remote, packet, time, tickNs, feed, number, moves.tape(), SeatMoves.MOST_BYTES, false);
    }

    /** Returns whether it has a state, and has caught up with this tick. */
    boolean isReadyAt(long tick) {
        return isReady && settledTick >= tick && !feeder.awaitsOpening();
    }

    /** Returns whether its game has got to this tick, and hasn't ended there. */
    boolean playsOnAt(long tick) {
        return settledTick > tick || (settledTick == tick && !isOver);
    }

    /** Returns for how long no packet has shown that both directions work. */
    long silenceNs() {
        return time.since(remote.meter().sampledNs());
    }

    /** Returns whether it has given up its state. */
    boolean onFollow(FollowDecoder follow) {
        boolean needsState = feeder.onFollow(follow);
        if (follow.request() == feeder.request()) {
            isReady = follow.isReady() == Flag.YES;
            settledTick = follow.settledTick();
            isOver = follow.isOver() == Flag.YES;
        }
        return needsState;
    }

    void onFlow(DirectBuffer packet, long headTick) {
        feeder.onFlow(Wire.frame(packet, flow), packet);
        moves.check(headTick);
    }
}
