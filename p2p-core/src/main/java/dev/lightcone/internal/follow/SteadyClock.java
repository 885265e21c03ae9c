package dev.lightcone.internal.follow;

import dev.lightcone.internal.time.Timings;

/** A clock that follows a target without running backwards, and without a change of speed that anybody would notice. */
final class SteadyClock {
    private static final int MOST_SKEW_DIVISOR = 20;

    private long nowNs = Long.MIN_VALUE / 2;
    private boolean isWaiting;

    long nowNs() {
        return nowNs;
    }

    void reset() {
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
        nowNs = Math.max(nowNs, Math.min(nextNs, limitNs));
    }
}
