package dev.lightcone.internal.space;

import dev.lightcone.Sphere;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** The booked jumps, each chained to its actor's own cone, and all listed by arrival. */
final class Relocations {
    private final List<Cone> byArrival = new ArrayList<>();
    private final ArrayDeque<Cone> spare = new ArrayDeque<>();

    /** Books a jump after the actor's others. It replaces one for the same tick, and arrives with full fuel. */
    void book(Cone own, Sphere destination, long arrivalTick) {
        Cone last = own;
        while (last.next != null) {
            last = last.next;
        }
        if (last != own && last.startTick == arrivalTick) {
            last.set(destination, own.speed.maxFuel(), arrivalTick);
            return;
        }
        Cone booking = spare.isEmpty() ? new Cone() : spare.pop();
        booking.actor = own.actor;
        booking.speed = own.speed;
        booking.set(destination, own.speed.maxFuel(), arrivalTick);
        last.next = booking;
        byArrival.add(countUpTo(arrivalTick), booking);
    }

    /** Replaces the actor's sphere if it jumps at its frontier, and returns whether it does. */
    boolean arrive(Cone own, Sphere scratch) {
        Cone booking = own.next;
        if (booking == null || booking.startTick != own.startTick) {
            return false;
        }
        own.set(booking.get(scratch), booking.fuel, booking.startTick);
        dropFirst(own, booking);
        return true;
    }

    void cancel(Cone own) {
        while (own.next != null) {
            dropFirst(own, own.next);
        }
    }

    int count() {
        return byArrival.size();
    }

    /** Shows the query every destination that is reached by the tick. */
    void search(Query query, long tick) {
        for (int i = 0; i < byArrival.size() && byArrival.get(i).startTick <= tick; i++) {
            query.examine(byArrival.get(i));
        }
    }

    private void dropFirst(Cone own, Cone booking) {
        own.next = booking.next;
        booking.next = null;
        byArrival.remove(booking);
        spare.push(booking);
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
