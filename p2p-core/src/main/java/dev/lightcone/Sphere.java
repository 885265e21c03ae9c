package dev.lightcone;

/**
 * A ball in the game's own integer units. Mutable, so that one instance can be filled again and again, and for one
 * thread. The library copies a sphere that it is given, and reuses those that it hands out.
 */
public final class Sphere {
    private int x;
    private int y;
    private int z;
    private int radius;

    /** Creates a point at the origin. */
    public Sphere() {}

    /**
     * Sets the centre and the radius. A flat game passes 0 for {@code z}.
     *
     * @return this sphere
     * @throws IllegalArgumentException if the radius is negative
     */
    public Sphere set(int x, int y, int z, int radius) {
        if (radius < 0) {
            throw new IllegalArgumentException("a sphere's radius must be 0 or more, but is " + radius);
        }
        this.x = x;
        this.y = y;
        this.z = z;
        this.radius = radius;
        return this;
    }

    public int x() {
        return x;
    }

    public int y() {
        return y;
    }

    public int z() {
        return z;
    }

    public int radius() {
        return radius;
    }

    @Override
    public String toString() {
        return "(" + x + ", " + y + ", " + z + ") radius " + radius;
    }
}
