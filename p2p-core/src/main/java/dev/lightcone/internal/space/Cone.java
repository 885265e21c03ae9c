package dev.lightcone.internal.space;

import dev.lightcone.Sphere;
import org.jspecify.annotations.Nullable;

/** A sphere that grows from a tick on: an actor's own from its frontier, or a booked destination from its arrival. */
final class Cone {
    int actor;
    int maxSpeed;
    int x;
    int y;
    int z;
    int radius;
    long startTick;

    /** The actor's next booked relocation. */
    @Nullable
    Cone next;

    void set(Sphere sphere, long tick) {
        x = sphere.x();
        y = sphere.y();
        z = sphere.z();
        radius = sphere.radius();
        startTick = tick;
    }

    Sphere get(Sphere out) {
        return out.set(x, y, z, radius);
    }

    int centre(int axis) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }

    long radiusAt(long tick) {
        return radius + maxSpeed * (tick - startTick);
    }

    /** Returns whether this cone has started by the tick, and then touches the other, which has. */
    boolean touches(Cone other, long tick) {
        return startTick <= tick
                && Geometry.isWithin(
                        (long) x - other.x,
                        (long) y - other.y,
                        (long) z - other.z,
                        radiusAt(tick) + other.radiusAt(tick));
    }

    boolean contains(Sphere sphere, long tick) {
        return Geometry.isWithin(
                (long) x - sphere.x(), (long) y - sphere.y(), (long) z - sphere.z(), radiusAt(tick) - sphere.radius());
    }
}
