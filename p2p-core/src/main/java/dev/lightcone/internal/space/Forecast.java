package dev.lightcone.internal.space;

import org.agrona.collections.IntArrayList;

/**
 * Estimates in how many ticks each seat enters one seat's reach. It steers input delay and batching, never a step.
 *
 * <p>A chain of actors closes when its slowest link does. Chains are followed in a few rounds of growing lookahead,
 * which costs a few searches per actor even in a crowd, and overestimates by less than one round's stride.
 */
public final class Forecast {
    private static final int ROUNDS = 5;

    private final Space space;
    private final int seats;
    private final int horizonTicks;
    private final int strideTicks;
    private final int[] chainTicks;
    private final int[] stalenessCaps;
    private int gameActorsCap;
    private long nowTick;

    public Forecast(Space space, int seats, int horizonTicks, int tickRate) {
        this.space = space;
        this.seats = seats;
        this.horizonTicks = horizonTicks;
        // Two thirds of a second in all: further off, a chain doesn't yet move the input delay.
        strideTicks = Math.max(2, 2 * tickRate / (3 * ROUNDS));
        chainTicks = new int[space.actors()];
        stalenessCaps = new int[seats];
    }

    /**
     * Sets {@code out} to the ticks until each seat is in reach, from 0 to {@code limit}.
     *
     * @param maxStaleness by seat, the most ticks that its frontier counts as trailing {@code nowTick}
     */
    public void ticksUntilReach(int seat, long nowTick, int[] maxStaleness, int limit, int[] out) {
        this.nowTick = nowTick;
        gameActorsCap = 0;
        long stalest = 0;
        for (int other = 0; other < seats; other++) {
            stalenessCaps[other] = Math.max(0, maxStaleness[other]);
            gameActorsCap = Math.max(gameActorsCap, stalenessCaps[other]);
            stalest = Math.max(stalest, staleness(space.cone(other)));
        }
        int untilEverywhere = (int) Math.max(0, Math.min(limit, horizonTicks - stalest));
        for (int other = 0; other < seats; other++) {
            out[other] = Math.min(untilEverywhere, ticksUntilTouch(seat, other));
        }
        followChains(seat, out);
    }

    private void followChains(int seat, int[] out) {
        Flood flood = space.cappedFlood(seat);
        for (int i = 0; i < flood.size(); i++) {
            chainTicks[flood.member(i)] = 0;
        }
        int seatsLeft = seats - 1;
        for (int round = 0; round <= ROUNDS; round++) {
            flood.searchAgain();
            while (flood.hasUnsearched() && seatsLeft > 0) {
                seatsLeft -= extend(flood, flood.nextUnsearched(), round * strideTicks, out);
            }
        }
    }

    /** Adds the actors that touch a member within the lookahead, and returns how many of them are seats. */
    private int extend(Flood flood, int member, int lookaheadTicks, int[] out) {
        int seatsAdded = 0;
        // One tick more, since an actor that has stepped this tick counts as standing at it.
        IntArrayList neighbours =
                flood.cappedNeighbours(member, nowTick + lookaheadTicks + 1, (long) gameActorsCap + lookaheadTicks);
        for (int i = 0; i < neighbours.size(); i++) {
            int actor = neighbours.getInt(i);
            int ticks = ticksUntilTouch(member, actor);
            if (ticks <= lookaheadTicks && !flood.contains(actor)) {
                int joined = flood.size();
                for (flood.add(actor); joined < flood.size(); joined++) {
                    int added = flood.member(joined);
                    chainTicks[added] = Math.max(chainTicks[member], ticks);
                    if (added < seats) {
                        out[added] = Math.min(out[added], chainTicks[added]);
                        seatsAdded++;
                    }
                }
            }
        }
        return seatsAdded;
    }

    private int ticksUntilTouch(int actor, int other) {
        int ticks = Integer.MAX_VALUE;
        for (Cone a = space.cone(actor); a != null; a = a.next) {
            for (Cone b = space.cone(other); b != null; b = b.next) {
                ticks = Math.min(ticks, ticksUntilTouch(a, b));
            }
        }
        return ticks;
    }

    private int ticksUntilTouch(Cone a, Cone b) {
        long stalenessA = staleness(a);
        long stalenessB = staleness(b);
        double dx = (double) a.x - b.x;
        double dy = (double) a.y - b.y;
        double dz = (double) a.z - b.z;
        double gap = Math.sqrt(dx * dx + dy * dy + dz * dz) - a.radius - b.radius;
        // A cone is the lower of two lines, its burst's and its steady speed's, so the gap must close by every pair.
        int closingTicks =
                ticksToClose(gap - a.fuel - b.fuel, a.speed.steady(), stalenessA, b.speed.steady(), stalenessB);
        if (a.fuel > 0 || b.fuel > 0) {
            closingTicks = Math.max(
                    Math.max(closingTicks, ticksToClose(gap, a.speed.burst(), stalenessA, b.speed.burst(), stalenessB)),
                    Math.max(
                            ticksToClose(gap - a.fuel, a.speed.steady(), stalenessA, b.speed.burst(), stalenessB),
                            ticksToClose(gap - b.fuel, a.speed.burst(), stalenessA, b.speed.steady(), stalenessB)));
        }
        return (int) Math.max(closingTicks, -Math.min(stalenessA, stalenessB));
    }

    private static int ticksToClose(double gap, long speedA, long stalenessA, long speedB, long stalenessB) {
        double left = gap - (double) (speedA * stalenessA + speedB * stalenessB);
        // Two actors that can't move divide to infinity, which narrows to the largest int.
        return left <= 0 ? 0 : (int) Math.ceil(left / (double) (speedA + speedB));
    }

    /** Returns for how many ticks a cone counts as having grown; negative for a destination still to be reached. */
    private long staleness(Cone cone) {
        int commander = space.cone(cone.actor).commander;
        long ticks = Math.min(
                nowTick - cone.startTick, commander == Squads.NOBODY ? gameActorsCap : stalenessCaps[commander]);
        return cone == space.cone(cone.actor) ? Math.max(0, ticks) : ticks;
    }
}
