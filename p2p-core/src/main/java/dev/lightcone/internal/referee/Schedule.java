package dev.lightcone.internal.referee;

/** When a referee closes the next tick. */
interface Schedule {
    /** Starts the match, with its first tick so far off. */
    void start(long leadNs);

    /** Called in each poll of a started match, with the seats that have just become present. */
    void update(long admitted);

    /** Returns when the next tick is due, as things stand; {@code Long.MAX_VALUE} if the match stands still. */
    long dueNs();

    /** Returns whether the referee itself is too late with the tick that is due. */
    default boolean isLate() {
        return false;
    }

    /** Returns whether the next tick waits for something else than the time. */
    boolean standsStill();

    default void onClosed() {}

    /** Returns the seats whose moves the next tick waits for. */
    default long awaited() {
        return 0;
    }

    /** Returns for how long a seat may yet pause. */
    default long pauseLeftNs(int seat) {
        return 0;
    }

    /** Takes a seat's wish to stop the clock for so long, or with 0 to let it run. */
    default void onAskPause(int seat, long askedNs) {}
}
