package dev.lightcone.protocol;

import dev.lightcone.GameFactory;
import dev.lightcone.Setup;
import dev.lightcone.SpatialGame;
import dev.lightcone.Sphere;
import dev.lightcone.Turn;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A {@link Tally} on a line, where each seat walks towards the place that its input names. */
class Walkers extends Tally implements SpatialGame {
    static final int RADIUS = 100;
    static final int SPEED = 5;

    /** So far from 0 that only the horizon brings the two into each other's reach. */
    static final int FAR = 100_000;

    final int[] places;

    Walkers(Setup setup, int... places) {
        super(setup);
        this.places = places.clone();
    }

    static GameFactory<Walkers> at(int... places) {
        return setup -> new Walkers(setup, places);
    }

    @Override
    public void step(Turn turn) {
        super.step(turn);
        for (int i = 0; i < turn.size(); i++) {
            int seat = turn.actor(i);
            ByteBuffer input = turn.input(seat);
            if (input.remaining() == 2 * Integer.BYTES) {
                int goal = input.getInt(input.position() + Integer.BYTES);
                places[seat] += Math.max(-SPEED, Math.min(SPEED, goal - places[seat]));
            }
        }
    }

    static ByteBuffer towards(int goal) {
        return ByteBuffer.allocate(2 * Integer.BYTES).putInt(Integer.BYTES, goal);
    }

    @Override
    public void sphere(int actor, Sphere out) {
        out.set(places[actor], 0, 0, RADIUS);
    }

    @Override
    public int maxSpeed(int actor) {
        return SPEED;
    }

    @Override
    public long checksum(int actor) {
        return hashes[actor] * 31 + places[actor];
    }

    @Override
    public void save(DataOutput out) throws IOException {
        super.save(out);
        for (int place : places) {
            out.writeInt(place);
        }
    }

    @Override
    public void load(DataInput in) throws IOException {
        super.load(in);
        for (int seat = 0; seat < seats; seat++) {
            places[seat] = in.readInt();
        }
    }
}
