package dev.lightcone.internal.space;

/**
 * A box that holds some cones at every tick, by growing as fast as the fastest from the start of the oldest. Fuel
 * counts as spent at once.
 *
 * <p>A step keeps an actor and its children inside its old cone, so bounds stay true, if looser, without being told of steps.
 */
final class Bounds {
    private long minX;
    private long maxX;
    private long minY;
    private long maxY;
    private long minZ;
    private long maxZ;
    private long startTick;
    private long maxSpeed;

    long startTick() {
        return startTick;
    }

    void clear() {
        minX = minY = minZ = startTick = Long.MAX_VALUE;
        maxX = maxY = maxZ = Long.MIN_VALUE;
        maxSpeed = 0;
    }

    void add(Cone cone) {
        long radius = (long) cone.radius + cone.fuel;
        minX = Math.min(minX, cone.x - radius);
        maxX = Math.max(maxX, cone.x + radius);
        minY = Math.min(minY, cone.y - radius);
        maxY = Math.max(maxY, cone.y + radius);
        minZ = Math.min(minZ, cone.z - radius);
        maxZ = Math.max(maxZ, cone.z + radius);
        startTick = Math.min(startTick, cone.startTick);
        maxSpeed = Math.max(maxSpeed, cone.speed.steady());
    }

    void setToUnion(Bounds a, Bounds b) {
        minX = Math.min(a.minX, b.minX);
        maxX = Math.max(a.maxX, b.maxX);
        minY = Math.min(a.minY, b.minY);
        maxY = Math.max(a.maxY, b.maxY);
        minZ = Math.min(a.minZ, b.minZ);
        maxZ = Math.max(a.maxZ, b.maxZ);
        startTick = Math.min(a.startTick, b.startTick);
        maxSpeed = Math.max(a.maxSpeed, b.maxSpeed);
    }

    /** Returns false only if no cone inside touches the ball around the probe's centre at the tick. */
    boolean mayTouch(Cone probe, long probeRadius, long tick, long maxGrowthTicks) {
        long margin = probeRadius + maxSpeed * Math.min(tick - startTick, maxGrowthTicks);
        // One test of all the signs: seven branches would be unpredictable.
        long signs = (tick - startTick)
                | (probe.x + margin - minX)
                | (maxX + margin - probe.x)
                | (probe.y + margin - minY)
                | (maxY + margin - probe.y)
                | (probe.z + margin - minZ)
                | (maxZ + margin - probe.z);
        return signs >= 0;
    }

    /** Returns how far the cone's centre is outside, along all axes; for an empty box, further than any. */
    long distanceTo(Cone cone) {
        return minX > maxX
                ? Long.MAX_VALUE
                : outside(cone.x, minX, maxX) + outside(cone.y, minY, maxY) + outside(cone.z, minZ, maxZ);
    }

    private static long outside(int value, long min, long max) {
        return Math.max(0, Math.max(min - value, value - max));
    }
}
