package dev.lightcone.internal.peer;

import dev.lightcone.Outcome;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.exchange.Announcer;
import dev.lightcone.internal.pace.Deadlines;
import dev.lightcone.internal.play.LocalState;
import dev.lightcone.internal.standing.Finale;
import dev.lightcone.internal.world.World;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How a session ends: by its last tick, by a desync, by a dead end or by leaving. */
final class Conclusion {
    private final Function<World<?>, Finale> finales;
    private final Announcer announcer;
    private final Deadlines deadlines;
    private @Nullable Finale finale;
    private @Nullable Ending ending;

    Conclusion(Function<World<?>, Finale> finales, Announcer announcer, Deadlines deadlines) {
        this.finales = finales;
        this.announcer = announcer;
        this.deadlines = deadlines;
    }

    /** Returns the outcome, once there is one. */
    @Nullable
    Ending ending() {
        return ending;
    }

    boolean isInFinale() {
        return finale != null;
    }

    /** Called when the world has stepped its last tick. */
    void beginFinale(World<?> world) {
        finale = finales.apply(world);
        announcer.setEnd(true, false);
        deadlines.endAt(world.settledTick());
    }

    /** Called when a verdict has left this peer with a world that isn't over. */
    void reopen() {
        finale = null;
        announcer.setEnd(false, false);
        deadlines.endAt(Long.MAX_VALUE);
    }

    void pollFinale() {
        if (finale != null) {
            ending = finale.poll() ? finale.ending() : null;
            announcer.setEnd(true, finale.isFinished());
        }
    }

    void onDesync(LocalState<?> local, String summary) {
        ending = local.withState(
                Ending.of(Outcome.Kind.OUT_OF_SYNC, "the peers are out of sync " + summary, local.settledTick()));
    }

    void onDeadEnd(Ending deadEnd) {
        ending = ending != null ? ending : deadEnd;
    }

    /** Returns the outcome of closing the match now. */
    Ending leave(LocalState<?> local) {
        return finale != null
                ? finale.ending()
                : local.withState(
                        Ending.of(Outcome.Kind.LEFT, "left the match at tick " + local.tick(), local.settledTick()));
    }
}
