package dev.lightcone.internal.follow;

import dev.lightcone.internal.feed.Feed;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;

/** Where the source's clock stands, going by when its ticks arrive here. No two machines' times are ever compared. */
final class SourceClock {
    private static final int LATE_SAMPLES = 3;

    private final Time time;
    private final long tickNs;
    private final long batchNs;
    private boolean isSet;
    private boolean isSettled;
    private long offsetNs;
    private long jitterNs;
    private long sampledTick;
    private long holds;
    private int lateSamples;
    private long lateSinceNs;

    /** The ticks come in batches so far apart; 0 if each comes by itself. */
    SourceClock(Time time, long tickNs, long batchNs) {
        this.time = time;
        this.tickNs = tickNs;
        this.batchNs = batchNs;
    }

    boolean isSet() {
        return isSet;
    }

    long nowNs() {
        return time.realNs() + offsetNs;
    }

    long jitterNs() {
        return jitterNs;
    }

    /** Returns how far the source's clock can be taken to have run, with this feed. */
    long limitNs(Feed feed) {
        long headNs = feed.headTick() * tickNs;
        // This clock runs on through a pause, so it mustn't be believed until it has been set for the time after.
        boolean isHeld = feed.isHeld() || feed.holds() != holds;
        return feed.finish() != null
                ? Long.MAX_VALUE / 2
                : isHeld ? headNs - 1 : headNs + batchNs + Timings.FEED_LEAD_NS;
    }

    /** Forgets all, for another feed. */
    void reset() {
        isSet = false;
        isSettled = false;
        sampledTick = -1;
    }

    /** Looks at a feed that is up to date, and returns whether the clock was set anew. */
    boolean observe(Feed feed, long linkJitterNs) {
        boolean isSetAnew = observe(feed);
        if (isSetAnew) {
            // One arrival may have been a lucky one, and the ticks' own jitter takes a while to show.
            jitterNs = Math.max(jitterNs, 2 * linkJitterNs);
        }
        return isSetAnew;
    }

    private boolean observe(Feed feed) {
        boolean hasStarted = feed.holds() != holds && !feed.isHeld();
        holds = feed.holds();
        if (hasStarted || (!isSet && feed.hasBegun())) {
            sampledTick = feed.headTick();
            boolean isToCome = hasStarted && sampledTick == feed.holdTick();
            set(sampledTick * tickNs - (isToCome ? feed.leadNs() : tickNs) - time.realNs());
            isSettled = false;
            return true;
        }
        // What a delay had held back comes at once with the end, and is still played at its own pace.
        if (!isSet || feed.headTick() == sampledTick || feed.finish() != null) {
            return false;
        }
        sampledTick = feed.headTick();
        return sample((sampledTick - 1) * tickNs - time.realNs());
    }

    private boolean sample(long sampleNs) {
        long errorNs = sampleNs - offsetNs;
        long shiftNs = Timings.FEED_SHIFT_NS + batchNs + 3 * jitterNs;
        lateSinceNs = lateSamples == 0 ? time.nowNs() : lateSinceNs;
        lateSamples = errorNs < -shiftNs ? lateSamples + 1 : 0;
        boolean hasSlipped = lateSamples >= LATE_SAMPLES && time.since(lateSinceNs) > Timings.FREEZE_NS;
        if (!isSettled || hasSlipped || errorNs > shiftNs) {
            set(sampleNs);
            return true;
        }
        if (lateSamples == 0) {
            // One hiccup mustn't raise the delay for seconds.
            errorNs = Math.max(errorNs, -4 * jitterNs - batchNs - 10 * Time.MS);
            offsetNs += errorNs >> 3;
            jitterNs += (Math.abs(errorNs) - jitterNs) >> 4;
        }
        return false;
    }

    private void set(long newOffsetNs) {
        offsetNs = newOffsetNs;
        isSet = true;
        isSettled = true;
        lateSamples = 0;
    }
}
