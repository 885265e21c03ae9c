package dev.lightcone.benchmarks.games;

import dev.lightcone.GameFactory;
import dev.lightcone.Options;
import dev.lightcone.Rewindable;
import dev.lightcone.Setup;
import dev.lightcone.SpatialGame;
import dev.lightcone.Sphere;
import dev.lightcone.Turn;
import dev.lightcone.math.RandomStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * Actors that walk at full speed from one random waypoint to the next. Input goes into the state but doesn't steer:
 * the walks follow from the host's settings alone, so they are the same on any network.
 */
public final class Waypoints implements SpatialGame, Rewindable {
    private static final int RADIUS = 600;

    /** At 60 Hz, 300 radii take 30 s. */
    private static final int SPEED = 100;

    private final int seats;
    private final Walker[] walkers;

    public Waypoints(Setup setup, int actors, IntFunction<Yard> yards) {
        seats = setup.seats();
        walkers = new Walker[actors];
        RandomStream random = new RandomStream(Tally.fold(0, setup.settings()));
        Arrays.setAll(walkers, actor -> new Walker(yards.apply(actor), random.nextLong()));
    }

    /** Returns a host's options that choose the walks. */
    public static Options walks(long seed) {
        return Options.defaults().withSettings(ByteBuffer.allocate(Long.BYTES).putLong(0, seed));
    }

    /** Returns a factory for the seats alone, all in one yard. */
    public static GameFactory<Waypoints> in(Yard yard) {
        return setup -> new Waypoints(setup, setup.seats(), actor -> yard);
    }

    @Override
    public void step(Turn turn) {
        for (int i = 0; i < turn.size(); i++) {
            int actor = turn.actor(i);
            Walker walker = walkers[actor];
            walker.inputs = Tally.fold(walker.inputs, turn.input(actor));
            if (!walker.walk()) {
                walker.chooseWaypoint();
            }
        }
    }

    @Override
    public void sphere(int actor, Sphere out) {
        out.set(walkers[actor].x, walkers[actor].y, 0, RADIUS);
    }

    @Override
    public int maxSpeed(int actor) {
        return SPEED;
    }

    @Override
    public long checksum(int actor) {
        Walker walker = walkers[actor];
        return (walker.inputs * 31 + walker.x) * 31 + walker.y;
    }

    @Override
    public int gameActors() {
        return walkers.length - seats;
    }

    @Override
    public int poseLength() {
        return 2;
    }

    @Override
    public void getPose(int actor, long[] out) {
        out[0] = walkers[actor].x;
        out[1] = walkers[actor].y;
    }

    @Override
    public void setPose(int actor, long[] pose) {
        walkers[actor].x = (int) pose[0];
        walkers[actor].y = (int) pose[1];
    }

    @Override
    public void save(DataOutput out) throws IOException {
        for (Walker walker : walkers) {
            out.writeInt(walker.x);
            out.writeInt(walker.y);
            out.writeInt(walker.waypointX);
            out.writeInt(walker.waypointY);
            out.writeLong(walker.inputs);
            out.writeLong(walker.random.state());
        }
    }

    @Override
    public void load(DataInput in) throws IOException {
        for (Walker walker : walkers) {
            walker.x = in.readInt();
            walker.y = in.readInt();
            walker.waypointX = in.readInt();
            walker.waypointY = in.readInt();
            walker.inputs = in.readLong();
            walker.random.reset(in.readLong());
        }
    }

    private static final class Walker {
        final Yard yard;
        final RandomStream random;
        int x;
        int y;
        int waypointX;
        int waypointY;
        long inputs;

        Walker(Yard yard, long seed) {
            this.yard = yard;
            random = new RandomStream(seed);
            chooseWaypoint();
            x = waypointX;
            y = waypointY;
        }

        void chooseWaypoint() {
            waypointX = yard.left() * RADIUS + random.nextInt(yard.side() * RADIUS);
            waypointY = yard.top() * RADIUS + random.nextInt(yard.side() * RADIUS);
        }

        /** Returns false if the waypoint is less than a step away. */
        boolean walk() {
            double dx = waypointX - x;
            double dy = waypointY - y;
            double steps = Math.sqrt(dx * dx + dy * dy) / SPEED;
            if (steps < 1) {
                return false;
            }
            x += (int) (dx / steps);
            y += (int) (dy / steps);
            return true;
        }
    }
}
