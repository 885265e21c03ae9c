package dev.lightcone.internal.remote;

import dev.lightcone.internal.codecs.wire.FlowDecoder;
import dev.lightcone.internal.codecs.wire.FlowEncoder;
import dev.lightcone.internal.codecs.wire.StatusDecoder;
import dev.lightcone.internal.codecs.wire.StatusEncoder;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;

/** Measures one link's round trip, jitter and loss from the stamps and sequence numbers of its packets. */
public final class LinkMeter {
    private static final int STAMP_SHIFT = 18; // 2^18 ns: about a quarter of a millisecond
    private static final int REORDER_WINDOW = 64;
    private static final int LOSS_WINDOW = 512;

    /** The losses in a row to allow for, up to each loss rate in 1/256, so that under 1 tick in 2,000 stalls. */
    private static final int[] LOSS_STEPS = {0, 3, 10, 28, 44};

    private short nextSequence;
    private short newestSequence;
    private long seen;
    private int expected;
    private int arrived;
    private short theirStamp;
    private long stampedNs = Time.NEVER;
    private long firstSendNs = Long.MAX_VALUE;
    private long sampledNs = Time.NEVER;
    private long latestRoundTripNs;
    private long roundTripNs = 100 * Time.MS;
    private long jitterNs;
    private long unqueuedNs;
    private int samples;

    /** Fills in the sequence number and the stamps. */
    public void stamp(StatusEncoder status, long nowNs) {
        status.sequence(nextSequence(nowNs))
                .stamp((short) (nowNs >> STAMP_SHIFT))
                .echo(echo(nowNs));
    }

    public void stamp(FlowEncoder flow, long nowNs) {
        flow.sequence(nextSequence(nowNs)).stamp((short) (nowNs >> STAMP_SHIFT)).echo(echo(nowNs));
    }

    /** Returns false for a packet that is doubled, or was overtaken by a newer one. */
    boolean onStatus(StatusDecoder status, long nowNs) {
        return onPacket(status.sequence(), status.stamp(), status.echo(), nowNs);
    }

    /** Takes the time since this peer's own last freeze too. */
    public boolean onFlow(FlowDecoder flow, long nowNs, long awakeNs) {
        long shortestNs = unqueuedNs;
        boolean isNewest = onPacket(flow.sequence(), flow.stamp(), flow.echo(), nowNs);
        // The echo of a stamp from before this peer's own freeze seems early, by the time that wasn't counted.
        if (awakeNs < Timings.LONGEST_HOLD_NS + roundTripNs) {
            unqueuedNs = Math.max(unqueuedNs, shortestNs);
        }
        return isNewest;
    }

    private short nextSequence(long nowNs) {
        firstSendNs = Math.min(firstSendNs, nowNs);
        return nextSequence++;
    }

    private short echo(long nowNs) {
        long heldNs = nowNs - stampedNs;
        return heldNs > Timings.LONGEST_HOLD_NS ? 0 : (short) (theirStamp + (heldNs >> STAMP_SHIFT));
    }

    private boolean onPacket(short sequence, short stamp, short echo, long nowNs) {
        int ahead = (short) (sequence - newestSequence);
        boolean isResumed = nowNs - stampedNs > Timings.LONGEST_HOLD_NS || Math.abs(ahead) >= REORDER_WINDOW;
        if (isResumed) {
            // An outage or a restart says nothing about the loss to come.
            ahead = 1;
            seen = -1;
        } else if (ahead <= 0) {
            arrived += (int) (~seen >>> -ahead & 1);
            seen |= 1L << -ahead;
            return false;
        }
        seen = seen << ahead | 1;
        newestSequence = sequence;
        expected += ahead;
        arrived++;
        if (expected > LOSS_WINDOW) {
            int lost = (expected - arrived) * 3 / 4;
            expected = expected * 3 / 4;
            arrived = expected - lost;
        }
        theirStamp = stamp;
        stampedNs = nowNs;
        if (echo != 0) {
            sample(Math.max(0, (long) (short) ((nowNs >> STAMP_SHIFT) - echo) << STAMP_SHIFT), nowNs);
        }
        return true;
    }

    /** Returns the smoothed round trip; a guess until there are {@link #samples()}. */
    public long roundTripNs() {
        return roundTripNs;
    }

    public long latestRoundTripNs() {
        return latestRoundTripNs;
    }

    /** Returns the mean deviation of the round trip. */
    public long jitterNs() {
        return jitterNs;
    }

    /** Returns a round trip that few exceed. */
    public long slowRoundTripNs() {
        return roundTripNs + 3 * jitterNs;
    }

    /** Returns whether a player would feel this link. */
    public boolean isSlow() {
        return slowRoundTripNs() > Timings.SLOW_ROUND_TRIP_NS || loss() > 256 / 10;
    }

    /** Returns whether packets wait in a long queue, as on a line that is given more than it carries. */
    public boolean isQueueing() {
        return queueNs() > Timings.FULL_QUEUE_NS;
    }

    /** Returns by how much the latest round trip exceeds the shortest recent one. */
    long queueNs() {
        return latestRoundTripNs - unqueuedNs;
    }

    /** Returns the age of the newest packet when it arrived, erring on the low side. */
    long ageNs() {
        return Math.min(latestRoundTripNs, roundTripNs) / 2;
    }

    /** Returns the share of recent packets lost on the way here, in 1/256. */
    public int loss() {
        return expected <= arrived ? 0 : Math.min(255, 256 * (expected - arrived) / Math.max(expected, 32));
    }

    /** Returns how many losses in a row to allow for: at this link's loss, or at the one that the other end reports. */
    public int lossesToAllow(int reportedLoss) {
        int loss = Math.max(loss(), reportedLoss);
        int steps = 0;
        while (steps < LOSS_STEPS.length && loss > LOSS_STEPS[steps]) {
            steps++;
        }
        return steps;
    }

    public int samples() {
        return samples;
    }

    /** Returns when a packet last showed that both directions work. */
    public long sampledNs() {
        return sampledNs;
    }

    private void sample(long sampleNs, long nowNs) {
        if (sampleNs > Timings.LONGEST_ROUND_TRIP_NS || sampleNs > nowNs - firstSendNs + Time.MS) {
            return; // an echo meant for an earlier process at this end
        }
        // Only a poll's first counts: a long poll reads packets that came after its time, and so seem early.
        if (nowNs > sampledNs) {
            // It creeps up, since the route may simply have become longer.
            unqueuedNs = samples == 0 ? sampleNs : Math.min(sampleNs, unqueuedNs + (nowNs - sampledNs) / 64);
        }
        sampledNs = nowNs;
        latestRoundTripNs = sampleNs;
        if (samples == 0) {
            roundTripNs = sampleNs;
        } else if (samples < 8 && sampleNs < roundTripNs / 2) {
            roundTripNs = sampleNs; // The first packets wait behind class loading and route finding.
        } else {
            // One hiccup mustn't raise the input delay for seconds; a lasting change still gets through.
            long errorNs = Math.min(sampleNs - roundTripNs, 4 * jitterNs + 10 * Time.MS);
            roundTripNs += errorNs >> 3;
            jitterNs += (Math.abs(errorNs) - jitterNs) >> 4;
        }
        samples = Math.min(samples + 1, 1 << 20);
    }
}
