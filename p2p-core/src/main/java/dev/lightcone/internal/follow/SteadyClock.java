package dev.lightcone.internal.follow;

import dev.lightcone.internal.time.Timings;

/** A clock that follows a target without running backwards, and without a change of speed that anybody would notice. */
final class SteadyClock {
    private static final int MOST_SKEW_DIVISOR = 20;

    private long nowNs = Long.MIN_VALUE / 2;
    private boolean isWaiting;
    private long aheadNs;

    long nowNs() {
        return nowNs;
    }

    /** Returns by how much this clock has overrun a target that it stands still for. */
    long aheadNs() {
        return aheadNs;
    }

    void reset() {
        aheadNs = 0;
        nowNs = Long.MIN_VALUE / 2;
    }

    /** Says that the target has been set anew, so that the clock meets it at once. */
    void onShift() {
        isWaiting = true;
    }

    void advance(long elapsedNs, long targetNs, long limitNs) {
        long errorNs = targetNs - (nowNs + elapsedNs);
        isWaiting |= errorNs < -Timings.FEED_SHIFT_NS;
        long nextNs = targetNs;
        if (!isWaiting && errorNs <= Timings.FEED_SHIFT_NS) {
            long mostNs = elapsedNs / MOST_SKEW_DIVISOR;
            long skewNs = errorNs * Math.min(elapsedNs, Timings.SLEW_NS) / Timings.SLEW_NS;
            nextNs = nowNs + elapsedNs + Math.max(-mostNs, Math.min(skewNs, mostNs));
        }
        isWaiting &= targetNs < nowNs;
        aheadNs = isWaiting ? nowNs - targetNs : 0;
        nowNs = Math.max(nowNs, Math.min(nextNs, limitNs));
    }
}
