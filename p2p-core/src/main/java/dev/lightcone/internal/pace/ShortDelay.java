package dev.lightcone.internal.pace;

import dev.lightcone.MatchEvent;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.wire.Seats;

/** Tells the developer, once, that the rules fix an input delay which the links can't keep. */
public final class ShortDelay {
    private final InputDelay delay;
    private final Waits waits;
    private final Events events;
    private boolean isTold;

    public ShortDelay(InputDelay delay, Waits waits, Events events) {
        this.delay = delay;
        this.waits = waits;
        this.events = events;
    }

    public void update(long tick) {
        if (!isTold
                && waits.lagTicks() > 0
                && Seats.list(waits.blockers()).stream().anyMatch(delay::isTooShortFor)) {
            isTold = true;
            events.add(
                    MatchEvent.Type.WARNING,
                    MatchEvent.Reason.DELAY_TOO_SHORT,
                    -1,
                    tick,
                    "the input delay is fixed at " + delay.ticks() + " ticks, but on these links it is really "
                            + (delay.ticks() + waits.lagTicks()) + "; raise it, leave it to adapt, or use prediction");
        }
    }
}
