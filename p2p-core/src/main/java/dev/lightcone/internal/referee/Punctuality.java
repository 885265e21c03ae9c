package dev.lightcone.internal.referee;

import dev.lightcone.internal.time.Time;

/** How well the referee keeps its clocks. One that has lately been late takes no more rooms. */
final class Punctuality {
    private static final long WINDOW_NS = 5 * Time.SECOND;

    /** A machine's hiccup makes a few ticks of every room late. Overload makes many late, in window after window. */
    private static final int LATE_SHARE_DIVISOR = 50;

    private final Time time;
    private long closed;
    private long late;
    private long windowNs;
    private long closedBefore;
    private long lateBefore;
    private int badWindows;

    Punctuality(Time time) {
        this.time = time;
    }

    long closedTicks() {
        return closed;
    }

    long lateTicks() {
        return late;
    }

    boolean isOverloaded() {
        return badWindows >= 2;
    }

    void onClosed(boolean isLate) {
        closed++;
        late += isLate ? 1 : 0;
    }

    void poll() {
        if (time.since(windowNs) >= WINDOW_NS) {
            badWindows = (late - lateBefore) * LATE_SHARE_DIVISOR > closed - closedBefore ? badWindows + 1 : 0;
            windowNs = time.nowNs();
            closedBefore = closed;
            lateBefore = late;
        }
    }
}
