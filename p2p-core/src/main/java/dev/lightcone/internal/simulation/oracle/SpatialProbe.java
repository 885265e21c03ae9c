package dev.lightcone.internal.simulation.oracle;

import dev.lightcone.Setup;
import dev.lightcone.Sphere;
import dev.lightcone.Turn;
import dev.lightcone.WorldTurn;
import dev.lightcone.math.RandomStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.IntToLongFunction;

/**
 * The probe for everything that a spatial game may do: actors that move at their very top speed, swell and jump, a
 * grid of beacons as passive state, announcements and broadcasts.
 */
final class SpatialProbe extends FixedProbe implements ProbeGame.Located {
    private static final int UNITS_PER_SECOND = 300;
    private static final int SMALLEST_RADIUS = 60;
    private static final int LARGEST_RADIUS = 120;
    private static final int HEIGHT = 40;
    private static final int BEACON_PITCH = 256;
    private static final int HEADINGS = 8;

    private final int side;
    private final int tickRate;
    private final int horizon;
    private final Body[] bodies;
    private final long[] beacons;
    private final Sphere beacon = new Sphere();
    private final GlobalProbe world = new GlobalProbe();

    SpatialProbe(Setup setup, Terrain terrain, Ledger ledger) {
        super(setup, terrain, ledger);
        side = terrain.side();
        tickRate = setup.rules().tickRate();
        horizon = setup.rules().horizonTicks();
        beacons = new long[beaconsPerRow() * beaconsPerRow()];
        bodies = new Body[lastingActors()];
        RandomStream random = new RandomStream(setup.seed());
        for (int actor = 0; actor < bodies.length; actor++) {
            bodies[actor] = new Body();
            bodies[actor].sphere.set(random.nextInt(side), random.nextInt(side), 0, SMALLEST_RADIUS);
        }
    }

    @Override
    public boolean isAlone(int actor, IntToLongFunction frontiers) {
        long tick = frontiers.applyAsLong(actor);
        Body own = bodies[actor];
        Sphere sphere = own.jumpTick == tick ? own.destination : own.sphere;
        for (int other = 0; other < bodies.length; other++) {
            Body body = bodies[other];
            long lag = tick - frontiers.applyAsLong(other);
            long growth = maxSpeed(other) * Math.max(0, lag);
            boolean mayHaveJumped = body.jumpTick != Body.NO_JUMP && body.jumpTick <= tick;
            if (other != actor
                    && (lag >= horizon
                            || Body.touch(sphere, body.sphere, growth)
                            || (mayHaveJumped && Body.touch(sphere, body.destination, growth)))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void sphere(int actor, Sphere out) {
        Body.copy(bodies[actor].sphere, out);
    }

    @Override
    public int maxSpeed(int actor) {
        return Math.max(1, UNITS_PER_SECOND * (2 + actor % 3) / 3 / tickRate);
    }

    @Override
    public long checksum(int actor) {
        return Mix.of(memories[actor], bodies[actor].checksum());
    }

    @Override
    public int gameActors() {
        return lastingActors() - seats;
    }

    @Override
    public void step(Turn turn) {
        remember(turn);
        for (int i = 0; i < turn.size(); i++) {
            int actor = turn.actor(i);
            arrive(turn, actor);
            for (int b = 0; b < turn.broadcastCount(); b++) {
                memories[actor] = Mix.of(memories[actor], turn.broadcast(b));
            }
            markBeacon(actor);
            RandomStream random = turn.random(actor);
            ByteBuffer input = turn.input(actor);
            move(actor, input.hasRemaining() ? input.get(input.position()) : random.nextInt(HEADINGS));
            if (ProbeCommand.isGiven(ProbeCommand.Kind.RELOCATE, turn, actor) || random.nextInt(20 * tickRate) == 0) {
                bookJump(turn, actor, random);
            }
        }
        // Backwards, since the library must order announcements by actor and not by call.
        for (int i = turn.size() - 1; i >= 0; i--) {
            GlobalProbe.announce(turn, turn.actor(i), memories[turn.actor(i)], tickRate);
        }
    }

    @Override
    public void stepWorld(WorldTurn turn) {
        world.step(turn);
    }

    @Override
    public void save(DataOutput out) throws IOException {
        super.save(out);
        for (Body body : bodies) {
            body.save(out);
        }
        write(beacons, out);
        out.writeLong(world.hash);
    }

    @Override
    public void load(DataInput in) throws IOException {
        super.load(in);
        for (Body body : bodies) {
            body.load(in);
        }
        read(beacons, in);
        world.hash = in.readLong();
    }

    private void arrive(Turn turn, int actor) {
        Sphere arrival = turn.arrival(actor);
        if (arrival != null) {
            Body.copy(arrival, bodies[actor].sphere);
            bodies[actor].jumpTick = Body.NO_JUMP;
        }
    }

    private void markBeacon(int actor) {
        Sphere sphere = bodies[actor].sphere;
        int column = (sphere.x() + BEACON_PITCH / 2) / BEACON_PITCH;
        int row = (sphere.y() + BEACON_PITCH / 2) / BEACON_PITCH;
        if (Body.touch(sphere, beacon.set(column * BEACON_PITCH, row * BEACON_PITCH, 0, 0), 0)) {
            int index = row * beaconsPerRow() + column;
            memories[actor] = Mix.of(memories[actor], beacons[index]);
            beacons[index] = memories[actor];
        }
    }

    private void move(int actor, int heading) {
        Sphere sphere = bodies[actor].sphere;
        int axis = Math.floorMod(heading, HEADINGS) / 2;
        int distance = heading % 2 == 0 ? maxSpeed(actor) : -maxSpeed(actor);
        sphere.set(
                clamp(sphere.x() + (axis == 0 ? distance : 0), 0, side),
                clamp(sphere.y() + (axis == 1 ? distance : 0), 0, side),
                clamp(sphere.z() + (axis == 2 ? distance : 0), -HEIGHT, HEIGHT),
                clamp(sphere.radius() + (axis == 3 ? distance : 0), SMALLEST_RADIUS, LARGEST_RADIUS));
    }

    private void bookJump(Turn turn, int actor, RandomStream random) {
        Body body = bodies[actor];
        if (body.jumpTick == Body.NO_JUMP) {
            // Half of all jumps go to the middle, so that they often land on somebody.
            int spread = random.nextBoolean() ? side : Math.min(side, 2 * LARGEST_RADIUS);
            int corner = (side - spread) / 2;
            body.destination.set(corner + random.nextInt(spread), corner + random.nextInt(spread), 0, LARGEST_RADIUS);
            body.jumpTick = turn.tick() + horizon;
            turn.relocate(actor, body.destination);
        }
    }

    private int beaconsPerRow() {
        return side / BEACON_PITCH + 2;
    }

    private static int clamp(int value, int least, int most) {
        return Math.max(least, Math.min(most, value));
    }

    @Override
    public long fingerprint(int actor) {
        return checksum(actor);
    }
}
