package dev.lightcone.internal.pace;

import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.world.World;

/** Says which ticks this peer binds and steps now: by the clock, or by the players' turns. */
public interface Pace {
    /** Called once per poll, before the other methods. */
    void update(World<?> world, Logs logs);

    /** Called when this peer takes up a stint. */
    void beginStint(World<?> world);

    /** Returns the first tick not to bind yet. */
    long bindLimit();

    /** Returns whether the tick to bind has time to wait for its commands to cross the line. */
    boolean mayPostpone();

    /** Returns the newest tick that may be stepped in this poll. */
    long stepLimit();

    /** Returns the newest tick that is due. */
    long dueTick();

    /**
     * Returns the newest tick whose actions should be here. With prediction that trails the due one by the window, so a
     * seat is late only once it could stop another's picture.
     */
    long deadlineTick();

    /** Returns how long ago the log's next action should have been here; negative if it isn't due. */
    long overdueNs(SeatLog log);

    /** Returns the first tick that won't be due for so long. */
    long tickAfter(long leadNs);
}
