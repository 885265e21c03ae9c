package dev.lightcone.benchmarks.games;

/** The square in which an actor of {@link Waypoints} wanders, in sphere radii. */
public record Yard(int left, int top, int side) {
    public static Yard ofSide(int side) {
        return new Yard(0, 0, side);
    }
}
