package dev.lightcone.internal.space;

/** Which seats could share an actor's island at a tick: the question behind the reveal rule. */
public final class Reach {
    private final Space space;
    private final int seats;
    private final int horizonTicks;

    public Reach(Space space, int seats, int horizonTicks) {
        this.space = space;
        this.seats = seats;
        this.horizonTicks = horizonTicks;
    }

    /** Returns the other seats in the seat's reach as a bit mask; none for a tick that it has stepped. */
    public long seats(int seat, long tick, long lowestFrontier) {
        if (tick < space.frontier(seat)) {
            return 0;
        }
        long candidates = seatsYetToStep(tick) & ~(1L << seat);
        if (tick - lowestFrontier >= horizonTicks) {
            return candidates;
        }
        long found = 0;
        Flood flood = space.flood(seat);
        int counted = 0;
        while (flood.hasUnsearched() && found != candidates) {
            flood.spread(tick);
            for (; counted < flood.size(); counted++) {
                int actor = flood.member(counted);
                found |= actor < seats && actor != seat ? 1L << actor : 0;
            }
        }
        return found;
    }

    private long seatsYetToStep(long tick) {
        long mask = 0;
        for (int seat = 0; seat < seats; seat++) {
            mask |= space.frontier(seat) <= tick ? 1L << seat : 0;
        }
        return mask;
    }
}
