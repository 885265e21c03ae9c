package dev.lightcone.internal.follow;

import dev.lightcone.Rules;
import dev.lightcone.internal.feed.Feed;
import dev.lightcone.internal.feed.Follower;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;

/**
 * A follower's two clocks. Ticks fall <em>due</em> just late enough to have arrived, or as much earlier as may be
 * predicted. A player <em>aims</em> its moves just far enough ahead to reach the referee in time. Both depend on this
 * peer's own link alone.
 */
public final class FeedPace {
    /** The delay in whole ticks changes at once only if it is this far off, so that a held input stays the same action. */
    private static final double STEADY_TICKS = 0.75;

    /** Lateness is made up by running this share faster, which is within what a {@link SteadyClock} follows. */
    private static final int CATCH_UP_DIVISOR = 25;

    private final Time time;
    private final Feed feed;
    private final Follower follower;
    private final long tickNs;
    private final long batchNs;
    private final long windowNs;
    private final long leastDelayNs;
    private final boolean plays;
    private final boolean isTurnBased;
    private final SourceClock source;
    private final SteadyClock due = new SteadyClock();
    private final SteadyClock aim = new SteadyClock();
    private long realNs;
    private int delayTicks;
    /** When the delay in whole ticks was last the nearest one. */
    private long rightNs;

    /** When the first of the ticks that mustn't be skipped is due. */
    private long openingNs = Time.NEVER;

    /** How much later ticks fall due, for not having skipped those. */
    private long lateNs;

    public FeedPace(Rules rules, Time time, Feed feed, Follower follower, boolean plays) {
        this.time = time;
        this.feed = feed;
        this.follower = follower;
        this.plays = plays;
        tickNs = Time.SECOND / rules.tickRate();
        batchNs = plays ? 0 : Timings.SEAL_INTERVAL_NS;
        windowNs = plays ? rules.prediction() * tickNs : 0;
        leastDelayNs = rules.inputDelay().orElse(0) * tickNs;
        isTurnBased = rules.thinkTime().isPresent();
        source = new SourceClock(time, tickNs, batchNs);
        realNs = time.realNs();
    }

    public boolean isRunning() {
        return source.isSet();
    }

    public long tickNs() {
        return tickNs;
    }

    /** Returns the time on which ticks fall due. */
    public long nowNs() {
        return source.isSet() ? due.nowNs() : 0;
    }

    /** Returns the newest tick that is due; by turns, every one that has come. */
    public long dueTick() {
        return isTurnBased ? feed.headTick() - 1 : Math.floorDiv(due.nowNs(), tickNs);
    }

    /** Returns the newest tick that the source's clock has made due. This one's may have run on while that stood. */
    long owedTick() {
        return Math.floorDiv(due.nowNs() - due.aheadNs(), tickNs);
    }

    /** Returns the newest tick for which a move should be on its way. */
    public long aimTick() {
        return Math.floorDiv(aim.nowNs(), tickNs);
    }

    public int delayTicks() {
        return delayTicks;
    }

    /** Forgets the time, for a feed that begins anew. */
    void reset() {
        source.reset();
        due.reset();
        aim.reset();
        openingNs = Time.NEVER;
        lateNs = 0;
    }

    /** Has the first seconds from this tick fall due at their own pace, though a spectator's cold JVM is late for them. */
    void showAllFrom(long tick) {
        openingNs = tick * tickNs;
    }

    /** Called once per poll. */
    void advance() {
        long elapsedNs = time.realNs() - realNs;
        realNs = time.realNs();
        Remote from = follower.source();
        // A feed that has its finish is whole, though its source may have gone before it could say so.
        boolean isCurrent = (from != null && follower.isCurrent()) || feed.finish() != null;
        if (isCurrent
                && follower.canGoOn()
                && source.observe(feed, from == null ? 0 : from.meter().jitterNs())) {
            due.onShift();
            aim.onShift();
        }
        if (!source.isSet() || isTurnBased) {
            return;
        }
        long marginNs = follower.lossMarginNs() + Timings.NEED_SLACK_NS;
        long dueLeadNs = windowNs - 3 * source.jitterNs() - marginNs - (plays ? 0 : batchNs + Timings.ANSWER_SLACK_NS);
        if (plays && from != null) {
            // A late tick stalls the game, where a late move only comes a tick later: so it has half the margin.
            long aimLeadNs = Math.min(from.meter().slowRoundTripNs(), Timings.LONGEST_NEED_NS)
                    + follower.lossMarginNs() / 2
                    + Timings.NEED_SLACK_NS
                    + time.pollIntervalNs();
            advance(aim, elapsedNs, aimLeadNs);
            dueLeadNs = Math.min(dueLeadNs, aimLeadNs - leastDelayNs);
            double delay = (double) (aimLeadNs - dueLeadNs) / tickNs;
            rightNs = Math.round(delay) == delayTicks ? time.nowNs() : rightNs;
            if (Math.abs(delay - delayTicks) > STEADY_TICKS || time.since(rightNs) > Timings.STEADY_NEED_NS) {
                delayTicks = (int) Math.round(delay);
                rightNs = time.nowNs();
            }
        }
        updateLateness(elapsedNs, source.nowNs() + dueLeadNs);
        advance(due, elapsedNs, dueLeadNs - lateNs);
    }

    private void updateLateness(long elapsedNs, long targetNs) {
        lateNs = Math.max(0, lateNs - elapsedNs / CATCH_UP_DIVISOR);
        long nextNs = Math.max(openingNs, due.nowNs() + time.elapsedNs());
        if (openingNs != Time.NEVER && nextNs < openingNs + Timings.OPENING_NS) {
            lateNs = Math.min(Math.max(lateNs, targetNs - nextNs), Timings.OPENING_NS);
        }
    }

    private void advance(SteadyClock clock, long elapsedNs, long leadNs) {
        clock.advance(elapsedNs, source.nowNs() + leadNs, source.limitNs(feed) + Math.max(0, leadNs));
    }
}
