package dev.lightcone.internal.peer;

import dev.lightcone.SeatStatus;
import dev.lightcone.internal.remote.Remote;
import org.jspecify.annotations.Nullable;

/** What a session knows of each seat beside the roster, as {@link SeatStatus} documents it. */
interface SeatFigures {
    /** Returns the link over which the seat's actions come; null for this peer's own. */
    @Nullable
    Remote link(int seat);

    SeatStatus.Wait waitingFor(int seat);

    SeatStatus.Health health(int seat);

    int inputDelay(int seat);

    int ticksBehind(int seat);
}
