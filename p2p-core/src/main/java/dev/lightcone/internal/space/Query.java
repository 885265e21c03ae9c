package dev.lightcone.internal.space;

import org.agrona.collections.IntArrayList;

/** Finds the actors whose cones touch one actor's at a tick, other than those left out. */
final class Query {
    final Marks excludedActors;

    /** The tree's nodes below which all actors are excluded, so that a crowd isn't scanned once per member. */
    final Marks exhaustedNodes;

    private final ConeTree tree;
    private final Relocations relocations;
    private final IntArrayList found = new IntArrayList();
    private Cone probe = new Cone();
    private long probeRadius;
    private long tick;
    private long maxGrowthTicks;
    private int limit;

    Query(ConeTree tree, Relocations relocations, int actors) {
        this.tree = tree;
        this.relocations = relocations;
        excludedActors = new Marks(actors);
        exhaustedNodes = new Marks(tree.nodes());
    }

    void excludeNobody() {
        excludedActors.clear();
        exhaustedNodes.clear();
    }

    /**
     * Returns a list that may repeat an actor, and is valid until the next call.
     *
     * @param maxGrowthTicks no cone counts as having grown for longer
     * @param limit the search gives up once it has found more
     */
    IntArrayList run(Cone own, long tick, long maxGrowthTicks, int limit) {
        this.tick = tick;
        this.maxGrowthTicks = maxGrowthTicks;
        this.limit = limit;
        found.clear();
        for (Cone cone = own; cone != null && cone.startTick <= tick; cone = cone.next) {
            probe = cone;
            probeRadius = radiusOf(cone);
            tree.search(this);
            relocations.search(this, tick);
        }
        return found;
    }

    boolean enters(Bounds bounds) {
        return bounds.mayTouch(probe, probeRadius, tick, maxGrowthTicks) && found.size() <= limit;
    }

    /** Notes the cone's actor if it touches. Returns false if that actor is left out. */
    boolean examine(Cone cone) {
        if (excludedActors.contains(cone.actor)) {
            return false;
        }
        if (cone.startTick <= tick && cone.isWithin(probe, probeRadius + radiusOf(cone))) {
            found.addInt(cone.actor);
        }
        return true;
    }

    private long radiusOf(Cone cone) {
        return cone.radiusAfter(Math.min(tick - cone.startTick, maxGrowthTicks));
    }
}
