package dev.lightcone.internal.space;

/**
 * How fast an actor's sphere may move plus grow. Beyond the steady speed it burns fuel, which is distance, and which
 * moving more slowly refills. So its cone grows at the burst speed only for as long as the fuel would last.
 */
public record Speed(int steady, int burst, int maxFuel) {
    public static final Speed STILL = steady(0);

    public static Speed steady(int speed) {
        return new Speed(speed, speed, 0);
    }

    /** Returns how far the sphere may get in so many ticks. */
    public long growth(int fuel, long ticks) {
        return Math.min(burst * ticks, steady * ticks + fuel);
    }

    /** Returns the fuel after a tick in which the sphere moved plus grew by so much. */
    public int fuelAfter(int fuel, long move) {
        return (int) Math.max(0, Math.min((long) fuel + steady - move, maxFuel));
    }

    /** Returns whether a cone of this speed covers one of the other. */
    public boolean covers(Speed other) {
        return other.steady <= steady && other.burst <= burst && other.maxFuel <= maxFuel;
    }

    @Override
    public String toString() {
        return maxFuel == 0 && burst == steady
                ? Integer.toString(steady)
                : steady + ", in bursts " + burst + " with up to " + maxFuel + " of fuel";
    }
}
