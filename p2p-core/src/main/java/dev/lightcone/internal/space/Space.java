package dev.lightcone.internal.space;

import dev.lightcone.Sphere;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.LongSupplier;

/** Every living actor's sphere, fuel, frontier, commander and booked relocations, in one instance of a game. */
public final class Space {
    private static final int END_OF_LIST = -1;

    private final int horizonTicks;
    private final Cone[] cones;
    private final LongSupplier settledTick;
    private final ActorSet living;
    private final Squads squads;
    private final boolean[] isArriving;
    private final Relocations relocations = new Relocations();
    private final ConeTree tree;
    private final Shortlists shortlists;
    private final Flood flood;
    private final Sphere scratch = new Sphere();

    /** Creates a space in which nobody lives yet. No frontier is ever below the settled tick. */
    public Space(Speed[] speeds, int seats, int horizonTicks, LongSupplier settledTick) {
        this.horizonTicks = horizonTicks;
        this.settledTick = settledTick;
        cones = new Cone[speeds.length];
        Arrays.setAll(cones, actor -> new Cone());
        for (int actor = 0; actor < cones.length; actor++) {
            cones[actor].actor = actor;
            cones[actor].speed = speeds[actor];
        }
        living = new ActorSet(cones.length);
        squads = new Squads(seats);
        isArriving = new boolean[cones.length];
        tree = new ConeTree(cones.length);
        shortlists = new Shortlists(cones, tree, relocations, settledTick, horizonTicks);
        flood = new Flood(cones, living, squads, new Query(tree, relocations, cones.length), shortlists);
    }

    /** Returns how many numbers there are, used or not. */
    public int actors() {
        return cones.length;
    }

    /** Returns a view, which only this class changes. */
    public ActorSet living() {
        return living;
    }

    /** Returns the next tick that the actor will step; the settled tick for a number that nobody has. */
    public long frontier(int actor) {
        Cone cone = cones[actor];
        return living.contains(actor) ? cone.startTick : settledTick.getAsLong();
    }

    public Speed speed(int actor) {
        return cones[actor].speed;
    }

    public int fuel(int actor) {
        return cones[actor].fuel;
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

    /** Removes everyone, ahead of a checkpoint or a copy. */
    public void clear() {
        for (int actor = living.next(0); actor != ActorSet.NONE; actor = living.next(actor + 1)) {
            relocations.cancel(cones[actor]);
            living.remove(actor);
        }
        squads.clear();
        tree.clear();
        shortlists.forgetAll();
    }

    /** Puts an actor anywhere: at the start of a match or of a checkpoint, or else a horizon after the settled tick. */
    public void place(int actor, Sphere sphere, int fuel, int commander, long frontier) {
        cones[actor].set(sphere, fuel, frontier);
        enter(actor, commander);
        tree.add(cones[actor]);
        arrive(cones[actor]);
    }

    /**
     * Starts a child as a copy of its parent, which has yet to {@link #step}, and steps it. Returns false, with the copy as
     * its sphere, if that outruns its speed.
     */
    public boolean spawn(int child, int parent, Sphere sphere, int fuel, int commander) {
        Cone cone = cones[child];
        cone.set(sphere(parent, scratch), Math.min(fuel(parent), cone.speed.maxFuel()), frontier(parent));
        if (!cone.contains(sphere, cone.startTick + 1)) {
            return false;
        }
        cone.set(sphere, fuel, cone.startTick + 1);
        isArriving[child] = false;
        enter(child, commander);
        tree.addInside(cone, cones[parent]);
        shortlists.onBirth(cone);
        return true;
    }

    /** Removes an actor, and cancels its jumps. */
    public void end(int actor) {
        relocations.cancel(cones[actor]);
        squads.discharge(cones[actor]);
        tree.remove(cones[actor]);
        living.remove(actor);
    }

    /** Moves an actor on by one tick, unless the sphere outruns its speed. Returns whether it did. */
    public boolean step(int actor, Sphere sphere, int fuel) {
        Cone cone = cones[actor];
        if (!cone.contains(sphere, cone.startTick + 1)) {
            return false;
        }
        tree.onStep();
        cone.set(sphere, fuel, cone.startTick + 1);
        arrive(cone);
        return true;
    }

    /** Books a jump for one horizon after the actor's frontier. */
    public void relocate(int actor, Sphere destination) {
        relocations.book(cones[actor], destination, frontier(actor) + horizonTicks);
    }

    /** Adds an actor as it stands in another instance, with its bookings. Its squad must follow before any search. */
    public void adopt(int actor, Space other) {
        Cone own = other.cones[actor];
        place(actor, own.get(scratch), own.fuel, own.commander, own.startTick);
        isArriving[actor] = other.isArriving[actor];
        for (Cone jump = own.next; jump != null; jump = jump.next) {
            relocations.book(cones[actor], jump.get(scratch), jump.startTick);
        }
        tree.invalidate();
        shortlists.forgetAll();
    }

    /** Writes the jumps that no step has made yet, by actor and then by tick. All frontiers are level. */
    public void saveRelocations(DataOutput out) throws IOException {
        for (int actor = living.next(0); actor != ActorSet.NONE; actor = living.next(actor + 1)) {
            Cone own = cones[actor];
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

    /** Books the jumps that were saved at a tick. The space must be clear, and its actors {@linkplain #place placed} afterwards. */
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

    /** Returns whether every booked jump is a living actor's, as a loaded state may get wrong. */
    public boolean areAllJumpsOwned() {
        int owned = 0;
        for (int actor = living.next(0); actor != ActorSet.NONE; actor = living.next(actor + 1)) {
            for (Cone jump = cones[actor].next; jump != null; jump = jump.next) {
                owned++;
            }
        }
        return owned == relocations.count();
    }

    /** Starts a search that caps the cones' growth, and so can't lean on that growth to cover for old bounds. */
    Flood cappedFlood(int actor) {
        tree.tighten();
        return flood(actor);
    }

    Cone cone(int actor) {
        return cones[actor];
    }

    private void enter(int actor, int commander) {
        living.add(actor);
        squads.enlist(cones[actor], commander);
        shortlists.forget(actor);
    }

    private void arrive(Cone cone) {
        isArriving[cone.actor] = relocations.arrive(cone, scratch);
        if (isArriving[cone.actor]) {
            tree.onJump(cone);
        }
    }
}
