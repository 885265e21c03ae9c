package dev.lightcone.internal.space;

import dev.lightcone.Sphere;
import org.jspecify.annotations.Nullable;

/** A sphere that grows from a tick on: an actor's own from its frontier, or a booked destination from its arrival. */
final class Cone {
    int actor;
    Speed speed = Speed.STILL;
    int fuel;
    int x;
    int y;
    int z;
    int radius;
    long startTick;

    /** The actor's next booked relocation. */
    @Nullable
    Cone next;

    // Of an actor's own cone: its squad's seat, and its place in the tree.
    int commander = Squads.NOBODY;
    int leaf;

    @Nullable
    Cone nextInLeaf;

    void set(Sphere sphere, int fuel, long tick) {
        this.fuel = fuel;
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

    long radiusAfter(long ticks) {
        return radius + speed.growth(fuel, ticks);
    }

    long radiusAt(long tick) {
        return radiusAfter(tick - startTick);
    }

    boolean isWithin(Cone other, long distance) {
        return Geometry.isWithin((long) x - other.x, (long) y - other.y, (long) z - other.z, distance);
    }

    /** Returns whether two actors touch at the tick, by their own cones or by destinations reached by then. */
    boolean chainTouches(Cone other, long tick) {
        for (Cone a = this; a != null && a.startTick <= tick; a = a.next) {
            for (Cone b = other; b != null && b.startTick <= tick; b = b.next) {
                if (a.isWithin(b, a.radiusAt(tick) + b.radiusAt(tick))) {
                    return true;
                }
            }
        }
        return false;
    }

    boolean contains(Sphere sphere, long tick) {
        return Geometry.isWithin(
                (long) x - sphere.x(), (long) y - sphere.y(), (long) z - sphere.z(), radiusAt(tick) - sphere.radius());
    }
}
