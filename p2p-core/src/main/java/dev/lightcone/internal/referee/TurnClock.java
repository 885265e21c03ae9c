package dev.lightcone.internal.referee;

import dev.lightcone.Rules;
import dev.lightcone.internal.feed.Feed;
import dev.lightcone.internal.feed.FeedWriter;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Seats;
import java.util.Arrays;

/** When the referee closes a turn: once every present seat has ended it, or has had its time to think. */
final class TurnClock implements Schedule {
    private final Time time;
    private final Feed feed;
    private final FeedWriter writer;
    private final Presences presences;
    /** A player ends its turn by itself when the time is up, and that has to get here. */
    private final long patienceNs;

    private final long[] startedNs;
    private long renewed;
    private long closedNs;

    TurnClock(Rules rules, Time time, Feed feed, FeedWriter writer, Presences presences) {
        this.time = time;
        this.feed = feed;
        this.writer = writer;
        this.presences = presences;
        patienceNs = rules.thinkTime().orElseThrow().plus(rules.revealTimeout()).toNanos();
        startedNs = new long[rules.seats()];
    }

    @Override
    public void start(long leadNs) {
        writer.hold(false, -1, 0);
        onClosed();
    }

    /** A seat that has just come gets a whole turn, but only once in each. */
    @Override
    public void update(long admitted) {
        for (long s = admitted & ~renewed; s != 0; s &= s - 1) {
            startedNs[Seats.first(s)] = time.nowNs();
        }
        renewed |= admitted;
    }

    @Override
    public long dueNs() {
        long dueNs = closedNs + Timings.SHORTEST_TURN_NS;
        for (long s = awaited(); s != 0; s &= s - 1) {
            Visit visit = presences.visit(Seats.first(s));
            long roundTripNs = visit == null ? 0 : visit.remote.meter().slowRoundTripNs();
            dueNs = Math.max(dueNs, startedNs[Seats.first(s)] + patienceNs + roundTripNs);
        }
        return presences.present() == 0 ? Long.MAX_VALUE : dueNs;
    }

    @Override
    public boolean standsStill() {
        return true;
    }

    @Override
    public void onClosed() {
        closedNs = time.nowNs();
        Arrays.fill(startedNs, closedNs);
        renewed = 0;
    }

    @Override
    public long awaited() {
        long awaited = 0;
        for (long s = presences.present(); s != 0; s &= s - 1) {
            Visit visit = presences.visit(Seats.first(s));
            awaited |= visit == null || !visit.moves.hasEnded(feed.headTick()) ? Long.lowestOneBit(s) : 0;
        }
        return awaited;
    }
}
