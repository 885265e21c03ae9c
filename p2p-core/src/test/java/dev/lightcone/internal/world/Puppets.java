package dev.lightcone.internal.world;

import dev.lightcone.Rewindable;
import dev.lightcone.SpatialGame;
import dev.lightcone.Sphere;
import dev.lightcone.Turn;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Actors of radius 10 and speed 1 that stand on a line, until a test's subclass does something with them. */
class Puppets implements SpatialGame, Rewindable {
    final int[] x;
    private final int seats;

    Puppets(int seats, int... x) {
        this.seats = seats;
        this.x = x.clone();
    }

    @Override
    public void step(Turn turn) {
        for (int i = 0; i < turn.size(); i++) {
            int actor = turn.actor(i);
            Sphere arrival = turn.arrival(actor);
            if (arrival != null) {
                x[actor] = arrival.x();
            }
            step(turn, actor);
        }
    }

    void step(Turn turn, int actor) {}

    @Override
    public void sphere(int actor, Sphere out) {
        out.set(x[actor], 0, 0, 10);
    }

    @Override
    public int maxSpeed(int actor) {
        return 1;
    }

    @Override
    public long checksum(int actor) {
        return x[actor];
    }

    @Override
    public int gameActors() {
        return x.length - seats;
    }

    @Override
    public int poseLength() {
        return 1;
    }

    @Override
    public void getPose(int actor, long[] out) {
        out[0] = x[actor];
    }

    @Override
    public void setPose(int actor, long[] pose) {
        x[actor] = (int) pose[0];
    }

    @Override
    public void save(DataOutput out) throws IOException {
        for (int position : x) {
            out.writeInt(position);
        }
    }

    @Override
    public void load(DataInput in) throws IOException {
        for (int actor = 0; actor < x.length; actor++) {
            x[actor] = in.readInt();
        }
    }
}
