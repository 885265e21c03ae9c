package dev.lightcone.math;

/**
 * A vector of {@link Fixed} numbers; a flat game leaves {@code z} at 0. Mutable, so that a step needn't allocate: a
 * method that returns a vector has changed this one and returns it. For one thread.
 *
 * <p>As in {@link Fixed}, each product is rounded toward zero, and a result too large becomes {@code ±Long.MAX_VALUE}.
 */
public final class FixedVector {
    private long x;
    private long y;
    private long z;

    /** Creates the zero vector. */
    public FixedVector() {}

    public long x() {
        return x;
    }

    public long y() {
        return y;
    }

    public long z() {
        return z;
    }

    public FixedVector set(long x, long y, long z) {
        this.x = x;
        this.y = y;
        this.z = z;
        return this;
    }

    public FixedVector set(FixedVector other) {
        return set(other.x, other.y, other.z);
    }

    public FixedVector add(FixedVector other) {
        return set(sum(x, other.x), sum(y, other.y), sum(z, other.z));
    }

    public FixedVector subtract(FixedVector other) {
        return set(difference(x, other.x), difference(y, other.y), difference(z, other.z));
    }

    /** Multiplies by a fixed-point factor. */
    public FixedVector scale(long factor) {
        return set(Fixed.multiply(x, factor), Fixed.multiply(y, factor), Fixed.multiply(z, factor));
    }

    /** Divides by {@link #length()}. The zero vector stays as it is. */
    public FixedVector normalize() {
        long length = length();
        return length == 0 ? this : set(Fixed.divide(x, length), Fixed.divide(y, length), Fixed.divide(z, length));
    }

    /** Turns about the z axis, from x toward y. */
    public FixedVector rotate(long radians) {
        long cos = Fixed.cos(radians);
        long sin = Fixed.sin(radians);
        return set(
                difference(Fixed.multiply(x, cos), Fixed.multiply(y, sin)),
                sum(Fixed.multiply(x, sin), Fixed.multiply(y, cos)),
                z);
    }

    public long dot(FixedVector other) {
        return sum(sum(Fixed.multiply(x, other.x), Fixed.multiply(y, other.y)), Fixed.multiply(z, other.z));
    }

    /** Returns the length, rounded down. The squares can't overflow. */
    public long length() {
        return Wide.length(x, y, z);
    }

    /** Returns the distance to another point, rounded down. */
    public long distance(FixedVector other) {
        return Wide.length(difference(x, other.x), difference(y, other.y), difference(z, other.z));
    }

    @Override
    public String toString() {
        return "(" + Fixed.toDouble(x) + ", " + Fixed.toDouble(y) + ", " + Fixed.toDouble(z) + ")";
    }

    private static long sum(long a, long b) {
        long sum = a + b;
        return ((a ^ sum) & (b ^ sum)) < 0 ? extreme(a) : sum;
    }

    private static long difference(long a, long b) {
        long difference = a - b;
        return ((a ^ b) & (a ^ difference)) < 0 ? extreme(a) : difference;
    }

    private static long extreme(long sign) {
        return sign < 0 ? -Long.MAX_VALUE : Long.MAX_VALUE;
    }
}
