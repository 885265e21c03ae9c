package dev.lightcone.internal.simulation.oracle;

import dev.lightcone.Sphere;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Where an actor of a {@link SpatialProbe} is, and the jump that it has booked. */
final class Body {
    static final long NO_JUMP = -1;

    final Sphere sphere = new Sphere();
    final Sphere destination = new Sphere();
    long jumpTick = NO_JUMP;

    /** The geometry of the oracle: doubles are exact for worlds this small. */
    static boolean touch(Sphere a, Sphere b, long gap) {
        double dx = (double) a.x() - b.x();
        double dy = (double) a.y() - b.y();
        double dz = (double) a.z() - b.z();
        double reach = (double) a.radius() + b.radius() + (double) gap;
        return dx * dx + dy * dy + dz * dz <= reach * reach;
    }

    static Sphere copy(Sphere from, Sphere to) {
        return to.set(from.x(), from.y(), from.z(), from.radius());
    }

    long checksum() {
        return Mix.of(Mix.of(Mix.of(Mix.of(jumpTick, sphere.x()), sphere.y()), sphere.z()), sphere.radius());
    }

    void save(DataOutput out) throws IOException {
        write(sphere, out);
        write(destination, out);
        out.writeLong(jumpTick);
    }

    void load(DataInput in) throws IOException {
        sphere.set(in.readInt(), in.readInt(), in.readInt(), in.readInt());
        destination.set(in.readInt(), in.readInt(), in.readInt(), in.readInt());
        jumpTick = in.readLong();
    }

    private static void write(Sphere sphere, DataOutput out) throws IOException {
        out.writeInt(sphere.x());
        out.writeInt(sphere.y());
        out.writeInt(sphere.z());
        out.writeInt(sphere.radius());
    }
}
