package dev.lightcone.internal.peer;

import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.pace.Pace;
import dev.lightcone.internal.play.LocalState;
import dev.lightcone.internal.verdict.Admissions;
import java.util.Objects;

/** Where this peer can put a fence, by its own log, its world and its pace. */
final class FenceTicks implements Admissions.Ticks {
    private final Logs logs;
    private final Pace pace;
    private final LocalState<?> local;

    FenceTicks(Logs logs, Pace pace, LocalState<?> local) {
        this.logs = logs;
        this.pace = pace;
        this.local = local;
    }

    @Override
    public long dueTick() {
        return local.isOver() ? -1 : Math.max(0, pace.dueTick());
    }

    @Override
    public long fenceTick(int seat, long leadNs) {
        long revealed = Objects.requireNonNull(logs.author()).log().revealed();
        // An absent seat names no fence, though it may have revealed further than anyone who does.
        long stepped = Math.max(Objects.requireNonNull(local.world()).frontier(seat), logs.firstUnshownByAbsent());
        return Math.max(Math.max(revealed, stepped), pace.tickAfter(leadNs));
    }
}
