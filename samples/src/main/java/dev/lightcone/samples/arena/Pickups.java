package dev.lightcone.samples.arena;

import dev.lightcone.math.RandomStream;
import dev.lightcone.samples.arena.ArenaMap.Place;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * Health packs, one in each square of the map. They are passive state: a pack has no step of its own, only the tick at
 * which it is back, and only a fighter that stands on it reads or changes that.
 */
final class Pickups {
    static final int SQUARE = 4_000;

    private static final int GRAB_DISTANCE = 300;
    private static final int RETURN_TICKS = 600;

    private final int edge;
    private final int columns;
    private final Place[] places;
    private final long[] backAtTick;

    Pickups(ArenaMap map, long seed) {
        edge = map.edge;
        columns = 2 * edge / SQUARE;
        places = new Place[columns * columns];
        backAtTick = new long[places.length];
        RandomStream random = new RandomStream(seed);
        for (int i = 0; i < places.length; i++) {
            places[i] = new Place(within(i % columns, random), within(i / columns, random));
        }
    }

    int count() {
        return places.length;
    }

    Place place(int index) {
        return places[index];
    }

    boolean isThere(int index, long tick) {
        return tick >= backAtTick[index];
    }

    boolean take(int x, int y, long tick) {
        int index = square(y) * columns + square(x);
        boolean isClose =
                Math.abs(places[index].x() - x) < GRAB_DISTANCE && Math.abs(places[index].y() - y) < GRAB_DISTANCE;
        if (!isClose || !isThere(index, tick)) {
            return false;
        }
        backAtTick[index] = tick + RETURN_TICKS;
        return true;
    }

    void copyFrom(Pickups other) {
        System.arraycopy(other.backAtTick, 0, backAtTick, 0, backAtTick.length);
    }

    void save(DataOutput out) throws IOException {
        for (long tick : backAtTick) {
            out.writeLong(tick);
        }
    }

    void load(DataInput in) throws IOException {
        for (int i = 0; i < backAtTick.length; i++) {
            backAtTick[i] = in.readLong();
        }
    }

    void dump(StringBuilder lines) {
        for (int i = 0; i < backAtTick.length; i++) {
            lines.append("pickup[" + i + "].backAtTick=" + backAtTick[i] + "\n");
        }
    }

    private int square(int coordinate) {
        return Math.min((coordinate + edge) / SQUARE, columns - 1);
    }

    private int within(int square, RandomStream random) {
        return square * SQUARE - edge + GRAB_DISTANCE + random.nextInt(SQUARE - 2 * GRAB_DISTANCE);
    }
}
