package dev.lightcone.internal.world;

import dev.lightcone.internal.space.ActorSet;
import dev.lightcone.internal.space.Flood;
import dev.lightcone.internal.space.Space;

/** Steps the settled instance tick by tick and island by island, and holds the live one to what it finds. */
final class SerialRun {
    private final SpatialInstance instance;
    private final Checksums checksums;

    SerialRun(SpatialInstance instance, Checksums checksums) {
        this.instance = instance;
        this.checksums = checksums;
    }

    /** Plays a tick that the live instance has completed. */
    void completeTick() {
        long tick = instance.progress().ticks();
        Space space = instance.space();
        for (int actor = 0; actor != ActorSet.NONE; actor = space.living().next(actor + 1)) {
            if (space.frontier(actor) == tick) {
                Flood flood = space.flood(actor);
                while (flood.hasUnsearched()) {
                    flood.spread(tick);
                }
                confirm(instance.step(flood), tick);
            }
        }
        instance.stepWorld();
        instance.turn().effects().discard();
    }

    private void confirm(Island island, long tick) {
        for (int i = 0; i < island.size(); i++) {
            int actor = island.actor(i);
            if (!checksums.matches(tick, actor, instance.checksum(actor, tick))) {
                throw new GameFault(
                        tick,
                        actor,
                        "its checksum differs between two runs of the same actions, so a step reads or writes outside"
                                + " its island's spheres, or isn't deterministic");
            }
        }
    }
}
