package dev.lightcone.internal.space;

import dev.lightcone.Sphere;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;

/** Every actor's sphere, frontier and booked relocations, in one instance of a game. */
public final class Space {
    private static final int END_OF_LIST = -1;

    private final int horizonTicks;
    private final Cone[] cones;
    private final boolean[] isArriving;
    private final Relocations relocations = new Relocations();
    private final ConeTree tree;
    private final Shortlists shortlists;
    private final Flood flood;
    private final Sphere scratch = new Sphere();

    public Space(int[] maxSpeeds, int horizonTicks) {
        this.horizonTicks = horizonTicks;
        cones = new Cone[maxSpeeds.length];
        Arrays.setAll(cones, actor -> new Cone());
        for (int actor = 0; actor < cones.length; actor++) {
            cones[actor].actor = actor;
            cones[actor].maxSpeed = maxSpeeds[actor];
        }
        isArriving = new boolean[cones.length];
        tree = new ConeTree(cones);
        shortlists = new Shortlists(tree, relocations, cones.length, horizonTicks);
        flood = new Flood(cones, new Query(tree, relocations, cones.length), shortlists);
    }

    public int actors() {
        return cones.length;
    }

    public long frontier(int actor) {
        return cones[actor].startTick;
    }

    public int maxSpeed(int actor) {
        return cones[actor].maxSpeed;
    }

    /** Sets {@code out} to the actor's sphere at its frontier. */
    public Sphere sphere(int actor, Sphere out) {
        return cones[actor].get(out);
    }

    /** Returns whether that sphere is the destination of a jump. */
    public boolean isArriving(int actor) {
        return isArriving[actor];
    }

    /** Starts a search from an actor, which ends the previous search. */
    public Flood flood(int actor) {
        tree.maintain();
        return flood.start(actor);
    }

    /** Puts an actor anywhere, at the start of a match or of a checkpoint. */
    public void place(int actor, Sphere sphere, long frontier) {
        tree.invalidate();
        shortlists.forget(actor);
        move(actor, sphere, frontier);
    }

    /** Moves an actor on by one tick, unless the sphere outruns its speed. Returns whether it did. */
    public boolean step(int actor, Sphere sphere) {
        long frontier = frontier(actor) + 1;
        if (!cones[actor].contains(sphere, frontier)) {
            return false;
        }
        tree.onStep();
        move(actor, sphere, frontier);
        return true;
    }

    /** Books a jump for one horizon after the actor's frontier. */
    public void relocate(int actor, Sphere destination) {
        relocations.book(cones[actor], destination, frontier(actor) + horizonTicks);
    }

    /** Takes over another instance's spheres, frontiers and bookings. */
    public void copyFrom(Space other) {
        tree.invalidate();
        for (int actor = 0; actor < cones.length; actor++) {
            shortlists.forget(actor);
            cones[actor].set(other.sphere(actor, scratch), other.frontier(actor));
            cones[actor].next = null;
            isArriving[actor] = other.isArriving[actor];
        }
        relocations.copyFrom(other.relocations, cones, scratch);
    }

    /** Writes the jumps that no step has made yet, by actor and then by tick. All frontiers are level. */
    public void saveRelocations(DataOutput out) throws IOException {
        for (Cone own : cones) {
            for (Cone jump = isArriving[own.actor] ? own : own.next; jump != null; jump = jump.next) {
                out.writeInt(jump.actor);
                out.writeShort((int) (jump.startTick - own.startTick));
                out.writeInt(jump.x);
                out.writeInt(jump.y);
                out.writeInt(jump.z);
                out.writeInt(jump.radius);
            }
        }
        out.writeInt(END_OF_LIST);
    }

    /** Books the jumps that were saved at a tick. Every actor must be {@linkplain #place placed} afterwards. */
    public void loadRelocations(DataInput in, long tick) throws IOException {
        long previous = -1;
        for (int actor = in.readInt(); actor != END_OF_LIST; actor = in.readInt()) {
            int ticksLeft = in.readUnsignedShort();
            long order = (long) actor * horizonTicks + ticksLeft;
            if (actor < 0 || actor >= cones.length || ticksLeft >= horizonTicks || order <= previous) {
                throw new IOException("a relocation of actor " + actor + " is out of range or out of order");
            }
            previous = order;
            scratch.set(in.readInt(), in.readInt(), in.readInt(), in.readInt());
            relocations.book(cones[actor], scratch, tick + ticksLeft);
        }
    }

    /** Starts a search that caps the cones' growth, and so can't lean on that growth to cover for old bounds. */
    Flood cappedFlood(int actor) {
        tree.tighten();
        return flood(actor);
    }

    Cone cone(int actor) {
        return cones[actor];
    }

    private void move(int actor, Sphere sphere, long frontier) {
        Cone cone = cones[actor];
        cone.set(sphere, frontier);
        isArriving[actor] = relocations.arrive(cone, scratch);
        if (isArriving[actor]) {
            tree.onJump(cone);
        }
    }
}
