package dev.lightcone.samples.archers;

import dev.lightcone.math.Fixed;
import dev.lightcone.math.FixedVector;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** A place on the field, or the way between two, in {@link Fixed} paces: the same on every JVM. */
record Spot(long x, long y) {
    static Spot of(int x, int y) {
        return new Spot(Fixed.of(x), Fixed.of(y));
    }

    static Spot polar(int length, long angle) {
        return of(length, 0).rotate(angle);
    }

    Spot plus(Spot other) {
        return new Spot(x + other.x, y + other.y);
    }

    Spot minus(Spot other) {
        return new Spot(x - other.x, y - other.y);
    }

    Spot rotate(long angle) {
        FixedVector turned = new FixedVector().set(x, y, 0).rotate(angle);
        return new Spot(turned.x(), turned.y());
    }

    long dot(Spot other) {
        return Fixed.multiply(x, other.x) + Fixed.multiply(y, other.y);
    }

    long angle() {
        return Fixed.atan2(y, x);
    }

    boolean isWithin(Spot other, int paces) {
        Spot way = minus(other);
        return Math.abs(way.x) <= Fixed.of(paces) && way.dot(way) <= Fixed.of(paces * paces);
    }

    void save(DataOutput out) throws IOException {
        out.writeLong(x);
        out.writeLong(y);
    }

    static Spot load(DataInput in) throws IOException {
        return new Spot(in.readLong(), in.readLong());
    }
}
