package dev.lightcone.internal.strict;

import dev.lightcone.GameFactory;
import dev.lightcone.MatchEvent;
import dev.lightcone.Setup;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.world.Actions;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.GameFault;
import dev.lightcone.internal.world.World;
import dev.lightcone.math.RandomStream;
import java.util.stream.IntStream;

/**
 * Decides what a broken promise costs. Any match warns once of what it notices in passing. A strict one ends there, and
 * also plays each stretch of ticks again.
 */
public final class Promises {
    private final Setup setup;
    private final GameFactory<?> factory;
    private final Actions actions;
    private final Events events;
    private final boolean isStrict;
    private final RandomStream random;
    private final Checkpoint start = new Checkpoint();
    private long endTick;
    private boolean hasWarned;

    public Promises(Setup setup, GameFactory<?> factory, Actions actions, Events events, boolean isStrict) {
        this.setup = setup;
        this.factory = factory;
        this.actions = actions;
        this.events = events;
        this.isStrict = isStrict;
        random = new RandomStream(setup.seed());
    }

    /** Called with each new world. */
    public void onWorld(World<?> world) {
        if (isStrict) {
            start.capture(world);
            // Of many lengths, so that no period of the game's keeps step with them. Long ones let islands drift apart.
            int longestTicks = setup.rules().horizonTicks() - 1;
            endTick = start.tick() + 1 + (random.nextInt(longestTicks) >> random.nextInt(4));
        }
    }

    public void onSettled(World<?> world) {
        if (isStrict && (world.settledTick() >= endTick || world.isOver())) {
            // New logs may begin after the stretch did.
            if (IntStream.range(0, setup.seats()).allMatch(seat -> actions.isKnown(seat, start.tick()))) {
                new Stretch(setup, factory, actions, start, world).check(random);
            }
            onWorld(world);
        }
    }

    public void onStray(GameFault fault) {
        if (isStrict) {
            throw fault;
        }
        if (!hasWarned) {
            hasWarned = true;
            events.add(
                    MatchEvent.Type.WARNING,
                    MatchEvent.Reason.BROKEN_PROMISE,
                    -1,
                    fault.tick(),
                    "players may see different games: " + fault.getMessage()
                            + "; find it with Options.withStrictChecks");
        }
    }
}
