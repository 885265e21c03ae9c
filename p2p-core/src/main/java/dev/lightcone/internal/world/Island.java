package dev.lightcone.internal.world;

import dev.lightcone.internal.space.Flood;
import java.util.Objects;

/** The actors of one step, in ascending order. */
final class Island {
    private final long allSeats;
    private final int[] actors;
    private final long[] bits;
    private int size;

    /** Creates the island of all seats, which a plain game keeps for ever. */
    Island(int seats, int actorCount) {
        allSeats = -1L >>> (Long.SIZE - seats);
        actors = new int[actorCount];
        bits = new long[(actorCount + Long.SIZE - 1) / Long.SIZE];
        bits[0] = allSeats;
        list(0, seats);
    }

    void setTo(Flood flood) {
        for (int i = 0; i < size; i++) {
            bits[actors[i] / Long.SIZE] = 0;
        }
        int lowest = Integer.MAX_VALUE;
        for (int i = 0; i < flood.size(); i++) {
            int actor = flood.member(i);
            bits[actor / Long.SIZE] |= 1L << actor;
            lowest = Math.min(lowest, actor);
        }
        list(lowest / Long.SIZE, flood.size());
    }

    int size() {
        return size;
    }

    int actor(int index) {
        return actors[Objects.checkIndex(index, size)];
    }

    boolean contains(int actor) {
        return actor >= 0 && actor < actors.length && (bits[actor / Long.SIZE] & (1L << actor)) != 0;
    }

    long seats() {
        return bits[0] & allSeats;
    }

    private void list(int firstWord, int count) {
        size = 0;
        for (int word = firstWord; size < count; word++) {
            for (long left = bits[word]; left != 0; left &= left - 1) {
                actors[size++] = word * Long.SIZE + Long.numberOfTrailingZeros(left);
            }
        }
    }
}
