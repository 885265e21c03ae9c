package dev.lightcone.internal.world;

import dev.lightcone.internal.space.ActorSet;
import dev.lightcone.internal.space.Flood;
import java.util.Objects;
import java.util.stream.IntStream;

/** The actors of one step, in ascending order. */
final class Island {
    private final int seatCount;
    private final int[] actors;
    private final ActorSet members;
    private int size;
    private long seats;

    /** Creates the island of all seats, which a plain game keeps for ever. */
    Island(int seatCount, int actorCount) {
        this.seatCount = seatCount;
        actors = new int[actorCount];
        members = new ActorSet(actorCount);
        IntStream.range(0, seatCount).forEach(members::add);
        list(0);
    }

    void setTo(Flood flood) {
        for (int i = 0; i < size; i++) {
            members.remove(actors[i]);
        }
        int lowest = Integer.MAX_VALUE;
        for (int i = 0; i < flood.size(); i++) {
            members.add(flood.member(i));
            lowest = Math.min(lowest, flood.member(i));
        }
        list(lowest);
    }

    int size() {
        return size;
    }

    int actor(int index) {
        return actors[Objects.checkIndex(index, size)];
    }

    boolean contains(int actor) {
        return members.contains(actor);
    }

    long seats() {
        return seats;
    }

    private void list(int lowest) {
        size = members.size();
        seats = 0;
        for (int i = 0; i < size; i++) {
            actors[i] = i == 0 ? lowest : members.next(actors[i - 1] + 1);
            seats |= actors[i] < seatCount ? 1L << actors[i] : 0;
        }
    }
}
