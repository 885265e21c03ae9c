package dev.lightcone.internal.standing;

import dev.lightcone.MatchEvent;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;

/** Notices a machine that can't step as fast as the ticks come, and tells its player. */
public final class SlowMachine {
    private final Time time;
    private final Events events;
    private long leastBacklog;
    private long gainedNs;
    private boolean isTold;

    public SlowMachine(Time time, Events events) {
        this.time = time;
        this.events = events;
    }

    /**
     * Follows the backlog, and returns for how long steps alone have kept this peer from gaining on it.
     *
     * @param isStepping whether the last poll ran out of time with steps left to make
     */
    public long update(long tick, long backlogTicks, boolean isStepping) {
        if (!isStepping || backlogTicks < leastBacklog) {
            leastBacklog = backlogTicks;
            gainedNs = time.nowNs();
        }
        if (!isTold && time.since(gainedNs) > Timings.TOO_SLOW_NS) {
            isTold = true;
            events.add(
                    MatchEvent.Type.WARNING,
                    MatchEvent.Reason.SLOW_MACHINE,
                    -1,
                    tick,
                    "this machine steps the game more slowly than its ticks come, and is falling behind");
        }
        return time.since(gainedNs);
    }
}
