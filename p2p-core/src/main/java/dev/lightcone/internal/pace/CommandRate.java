package dev.lightcone.internal.pace;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.log.Allowance;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Seats;

/**
 * Finds the rate at which the slowest line takes commands. They share the log with the ticks, so a queue of them, or
 * one lost packet of many, would make this seat late. The rate grows while it is what holds commands back. When a
 * round trip grows beyond what it was before they came, or a peer reports a gap, only a trickle goes until that is
 * over. The rate then halves, unless the gap closed within a round trip: a fast line loses packets at random too.
 */
public final class CommandRate implements Allowance {
    /** No peer can slow commands further, whatever it claims of its line. */
    private static final double LEAST_BYTES_PER_SECOND = 1_500;

    private static final double FIRST_BYTES_PER_SECOND = 4_000;
    private static final double MOST_BYTES_PER_SECOND = 256_000;

    private final Time time;
    private final Members members;
    private final Remotes remotes;
    /** By seat, the longest round trip that shows no queue. */
    private final long[] unqueuedNs = new long[Limits.SEATS];

    private double bytesPerSecond = FIRST_BYTES_PER_SECOND;
    /** Up to here the rate grows boldly, and beyond it with care. */
    private double provenBytesPerSecond = MOST_BYTES_PER_SECOND;

    private double credit = BURST_BYTES;
    private long updatedNs = Time.NEVER;
    private long adjustedNs = Time.NEVER;
    private long limitedNs = Time.NEVER;
    private long gaplessNs;
    private boolean wasCongested;
    private boolean hasGrownLast;

    public CommandRate(Time time, Members members, Remotes remotes) {
        this.time = time;
        this.members = members;
        this.remotes = remotes;
    }

    @Override
    public int availableBytes() {
        if (updatedNs != time.nowNs()) {
            update();
        }
        return (int) credit;
    }

    @Override
    public void spend(int bytes) {
        credit -= bytes;
        limitedNs = credit < BURST_BYTES / 4.0 ? time.nowNs() : limitedNs;
    }

    private void update() {
        long roundTripNs = members.roundTripNs();
        boolean isRested = time.since(limitedNs) > Time.SECOND + roundTripNs;
        boolean isQueueing = false;
        boolean hasGap = false;
        boolean haveAllAnswered = true;
        for (Remote remote : remotes.all()) {
            if (Seats.has(members.voices(), remote.seat()) && remote.isConnected()) {
                isQueueing |= isQueueing(remote, isRested);
                hasGap |= remote.status().hasGap();
                haveAllAnswered &= remote.meter().sampledNs() > adjustedNs;
            }
        }
        hasGap &= !isRested;
        gaplessNs = hasGap ? gaplessNs : time.nowNs();
        boolean isCongested = (isQueueing && !isRested) || time.since(gaplessNs) > roundTripNs;
        // A change shows a round trip later.
        boolean hasShown = time.since(adjustedNs) > roundTripNs + time.pollIntervalNs();
        if (isCongested && !wasCongested && (hasShown || hasGrownLast)) {
            adjust(0.5);
            provenBytesPerSecond = bytesPerSecond;
        } else if (!isCongested && !hasGap && hasShown && haveAllAnswered && limitedNs >= adjustedNs && !isRested) {
            adjust(bytesPerSecond < provenBytesPerSecond ? 1.4 : 1.1);
        }
        wasCongested = isCongested;
        double rate = isCongested || hasGap ? LEAST_BYTES_PER_SECOND : bytesPerSecond;
        double depth = Math.max(BURST_BYTES, rate * time.elapsedNs() / Time.SECOND);
        credit = Math.min(depth, credit + rate * time.since(updatedNs) / Time.SECOND);
        updatedNs = time.nowNs();
    }

    private boolean isQueueing(Remote remote, boolean isRested) {
        int seat = remote.seat();
        if (isRested || unqueuedNs[seat] == 0) {
            unqueuedNs[seat] = remote.meter().slowRoundTripNs() + Timings.TOLERATED_QUEUE_NS;
        } else if (wasCongested) {
            unqueuedNs[seat] += time.elapsedNs() / 64; // The route may simply have become longer.
        }
        return remote.meter().latestRoundTripNs() > unqueuedNs[seat];
    }

    private void adjust(double factor) {
        bytesPerSecond = Math.max(LEAST_BYTES_PER_SECOND, Math.min(bytesPerSecond * factor, MOST_BYTES_PER_SECOND));
        hasGrownLast = factor > 1;
        adjustedNs = time.nowNs();
    }
}
