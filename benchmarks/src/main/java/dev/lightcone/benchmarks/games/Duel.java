package dev.lightcone.benchmarks.games;

import dev.lightcone.Rewind;
import dev.lightcone.Rewindable;
import dev.lightcone.Turn;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;

/** A plain game in which the seats run along a line, and seat 0 may take a lag-compensated shot in every tick. */
public final class Duel implements Rewindable {
    private final long[] places;
    private final boolean shoots;
    private long hits;

    public Duel(int seats, boolean shoots) {
        this.places = new long[seats];
        this.shoots = shoots;
    }

    public long hits() {
        return hits;
    }

    @Override
    public void step(Turn turn) {
        if (shoots) {
            long present = places[1];
            try (Rewind unused = turn.rewind(0)) {
                hits += places[1] < present ? 1 : 0;
            }
        }
        for (int seat = 0; seat < places.length; seat++) {
            places[seat] += 100;
        }
    }

    @Override
    public int poseLength() {
        return 2;
    }

    @Override
    public void getPose(int actor, long[] out) {
        out[0] = places[actor];
        out[1] = actor;
    }

    @Override
    public void setPose(int actor, long[] pose) {
        places[actor] = pose[0];
    }

    @Override
    public void save(DataOutput out) throws IOException {
        out.writeLong(hits);
        out.writeLong(places[0]);
    }

    @Override
    public void load(DataInput in) throws IOException {
        hits = in.readLong();
        Arrays.fill(places, in.readLong());
    }
}
