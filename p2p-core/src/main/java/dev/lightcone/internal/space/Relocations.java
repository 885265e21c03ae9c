package dev.lightcone.internal.space;

import dev.lightcone.Sphere;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** The booked jumps, each chained to its actor's own cone, and all listed by arrival. */
final class Relocations {
    private final List<Cone> byArrival = new ArrayList<>();
    private final ArrayDeque<Cone> spare = new ArrayDeque<>();

    /** Books a jump after the actor's others. It replaces one for the same tick. */
    void book(Cone own, Sphere destination, long arrivalTick) {
        Cone last = own;
        while (last.next != null) {
            last = last.next;
        }
        if (last != own && last.startTick == arrivalTick) {
            last.set(destination, arrivalTick);
            return;
        }
        Cone booking = spare.isEmpty() ? new Cone() : spare.pop();
        booking.actor = own.actor;
        booking.maxSpeed = own.maxSpeed;
        booking.set(destination, arrivalTick);
        last.next = booking;
        byArrival.add(countUpTo(arrivalTick), booking);
    }

    /** Replaces the actor's sphere if it jumps at its frontier, and returns whether it does. */
    boolean arrive(Cone own, Sphere scratch) {
        Cone booking = own.next;
        if (booking == null || booking.startTick != own.startTick) {
            return false;
        }
        own.set(booking.get(scratch), booking.startTick);
        own.next = booking.next;
        booking.next = null;
        byArrival.remove(booking);
        spare.push(booking);
        return true;
    }

    /** Books another instance's jumps instead of these, for cones that have none chained. */
    void copyFrom(Relocations other, Cone[] cones, Sphere scratch) {
        while (!byArrival.isEmpty()) {
            spare.push(byArrival.remove(byArrival.size() - 1));
            spare.element().next = null;
        }
        for (int i = 0; i < other.byArrival.size(); i++) {
            Cone booking = other.byArrival.get(i);
            book(cones[booking.actor], booking.get(scratch), booking.startTick);
        }
    }

    /** Shows the query every destination that is reached by the tick. */
    void search(Query query, long tick) {
        for (int i = 0; i < byArrival.size() && byArrival.get(i).startTick <= tick; i++) {
            query.examine(byArrival.get(i));
        }
    }

    private int countUpTo(long tick) {
        int low = 0;
        int high = byArrival.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (byArrival.get(middle).startTick <= tick) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
