package dev.lightcone.internal.referee;

import dev.lightcone.Rules;
import dev.lightcone.internal.feed.Feed;
import dev.lightcone.internal.feed.FeedWriter;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Seats;

/** When the referee closes a tick of a match in real time. It waits for nobody, and stops only for a pause or an empty table. */
final class TickClock implements Schedule {
    private final Time time;
    private final Feed feed;
    private final FeedWriter writer;
    private final long tickNs;
    private final long pauseLimitNs;
    private final long[] pausedNs;
    private long originNs;
    private int pauser = -1;
    private long pauseStartedNs;
    private long pauseEndsNs;
    private boolean isRunning;

    TickClock(Rules rules, Time time, Feed feed, FeedWriter writer) {
        this.time = time;
        this.feed = feed;
        this.writer = writer;
        tickNs = Time.SECOND / rules.tickRate();
        pauseLimitNs = rules.pauseLimit().toNanos();
        pausedNs = new long[rules.seats()];
    }

    @Override
    public void start(long leadNs) {
        run(-1, leadNs);
    }

    @Override
    public long dueNs() {
        return isRunning ? originNs + feed.headTick() * tickNs : Long.MAX_VALUE;
    }

    @Override
    public boolean standsStill() {
        return !isRunning;
    }

    @Override
    public boolean isLate() {
        return time.since(dueNs()) > tickNs / 2;
    }

    @Override
    public void update(long admitted) {
        long present = feed.roster().present();
        if (pauser >= 0 && (time.nowNs() >= pauseEndsNs || !Seats.has(present, pauser))) {
            endPause();
        }
        if (isRunning && present == 0) {
            isRunning = false;
            writer.hold(true, -1, 0);
        } else if (!isRunning && pauser < 0 && present != 0) {
            run(-1, Timings.ANSWER_SLACK_NS);
        }
    }

    @Override
    public long pauseLeftNs(int seat) {
        return Math.max(0, pauseLimitNs - pausedNs[seat] - (seat == pauser ? pauseEndsNs - pauseStartedNs : 0));
    }

    @Override
    public void onAskPause(int seat, long askedNs) {
        long grantedNs = Math.min(askedNs, pauseLeftNs(seat));
        if (askedNs <= 0 && seat == pauser) {
            endPause();
        } else if (grantedNs > 0 && isRunning && Seats.has(feed.roster().present(), seat)) {
            isRunning = false;
            pauser = seat;
            pauseStartedNs = time.nowNs();
            pauseEndsNs = pauseStartedNs + grantedNs;
            writer.hold(true, seat, 0);
        }
    }

    private void endPause() {
        pausedNs[pauser] += Math.max(time.since(pauseStartedNs), Timings.SHORTEST_PAUSE_NS);
        run(pauser, 0);
        pauser = -1;
    }

    private void run(int seat, long leadNs) {
        isRunning = true;
        originNs = time.nowNs() + leadNs - feed.headTick() * tickNs;
        writer.hold(false, seat, leadNs);
    }
}
