package dev.lightcone.internal.world;

import dev.lightcone.Rewind;
import dev.lightcone.Rewindable;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.SpatialGame;
import dev.lightcone.Sphere;
import dev.lightcone.Turn;
import dev.lightcone.WorldTurn;
import dev.lightcone.math.RandomStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A game that folds all that a turn offers into its state, so that any slip of the library changes its hash. */
public class Swarm implements SpatialGame, Rewindable {
    public static final int RADIUS = 60;
    private static final int CELL = 32;
    private static final int CELLS_PER_SIDE_LIMIT = 64;

    public final int[] x;
    public final int[] y;
    public final long[] memory;
    public long score;

    private final int seats;
    private final int side;
    private final long[] ground;
    private final Sphere destination = new Sphere();
    private final ByteBuffer message = ByteBuffer.allocate(Long.BYTES);

    public Swarm(Setup setup) {
        ByteBuffer settings = setup.settings();
        seats = setup.seats();
        int actors = seats + settings.getInt();
        side = settings.getInt();
        RandomStream random = new RandomStream(setup.seed());
        x = new int[actors];
        y = new int[actors];
        Arrays.setAll(x, actor -> random.nextInt(side));
        Arrays.setAll(y, actor -> random.nextInt(side));
        memory = new long[actors];
        ground = new long[CELLS_PER_SIDE_LIMIT * CELLS_PER_SIDE_LIMIT];
    }

    public static Setup setup(Rules rules, long seed, int gameActors, int side) {
        return Setup.of(rules, seed)
                .withSettings(ByteBuffer.allocate(8).putInt(0, gameActors).putInt(4, side));
    }

    @Override
    public void step(Turn turn) {
        for (int i = 0; i < turn.size(); i++) {
            int actor = turn.actor(i);
            Sphere arrival = turn.arrival(actor);
            if (arrival != null) {
                x[actor] = arrival.x();
                y[actor] = arrival.y();
            }
            listen(turn, actor);
            look(turn, actor, turn.actor((i + 1) % turn.size()));
            act(turn, actor);
        }
    }

    /** Books a jump. Tests that follow the bookings override this. */
    protected void relocate(Turn turn, int actor, Sphere destination) {
        turn.relocate(actor, destination);
    }

    private void listen(Turn turn, int actor) {
        remember(actor, turn.isPresent(actor) ? turn.size() : -turn.size());
        remember(actor, turn.input(actor).hashCode());
        for (int i = 0; i < turn.commandCount(actor); i++) {
            remember(actor, turn.command(actor, i).hashCode());
        }
        for (int i = 0; i < turn.broadcastCount(); i++) {
            remember(actor, turn.broadcast(i).getLong());
        }
    }

    private void look(Turn turn, int actor, int other) {
        if (actor < seats) {
            try (Rewind rewind = turn.rewind(actor)) {
                remember(actor, x[other] + (long) rewind.moment());
            }
        }
        remember(actor, memory[other]);
        // The whole cell under the actor's centre lies inside its sphere.
        int column = x[actor] / CELL;
        int row = y[actor] / CELL;
        if (column < CELLS_PER_SIDE_LIMIT && row < CELLS_PER_SIDE_LIMIT) {
            remember(actor, ground[row * CELLS_PER_SIDE_LIMIT + column]);
            ground[row * CELLS_PER_SIDE_LIMIT + column] = memory[actor];
        }
    }

    private void act(Turn turn, int actor) {
        RandomStream random = turn.random(actor);
        int stride = maxSpeed(actor) * 7 / 10;
        long heading = (turn.tick() / 40 + actor) * 0x9E3779B97F4A7C15L;
        x[actor] = Math.max(0, Math.min(side, x[actor] + (heading < 0 ? -1 : 1) * random.nextInt(stride + 1)));
        y[actor] = Math.max(0, Math.min(side, y[actor] + (heading << 1 < 0 ? -1 : 1) * random.nextInt(stride + 1)));
        if (random.nextInt(30) == 0) {
            turn.announce(actor, message.putLong(0, memory[actor]));
            turn.emit("announced");
        }
        if (random.nextInt(150) == 0) {
            relocate(turn, actor, destination.set(random.nextInt(side), random.nextInt(side), 0, RADIUS));
        }
    }

    private void remember(int actor, long value) {
        memory[actor] = Long.rotateLeft(memory[actor], 23) * 0x2545F4914F6CDD1DL + value + 1;
    }

    @Override
    public void stepWorld(WorldTurn turn) {
        for (int i = 0; i < turn.announcementCount(); i++) {
            score = score * 31 + turn.announcer(i) + turn.announcement(i).getLong();
        }
        if (turn.random().nextInt(10) == 0) {
            turn.broadcast(message.putLong(0, score));
        }
    }

    @Override
    public void sphere(int actor, Sphere out) {
        out.set(x[actor], y[actor], 0, RADIUS);
    }

    @Override
    public int maxSpeed(int actor) {
        return actor % 5 == 4 ? 0 : 4 + 3 * (actor % 5);
    }

    @Override
    public long checksum(int actor) {
        return (memory[actor] * 31 + x[actor]) * 31 + y[actor];
    }

    @Override
    public int gameActors() {
        return x.length - seats;
    }

    @Override
    public int poseLength() {
        return 2;
    }

    @Override
    public void getPose(int actor, long[] out) {
        out[0] = x[actor];
        out[1] = y[actor];
    }

    @Override
    public void setPose(int actor, long[] pose) {
        x[actor] = (int) pose[0];
        y[actor] = (int) pose[1];
    }

    @Override
    public void save(DataOutput out) throws IOException {
        out.writeLong(score);
        for (int actor = 0; actor < x.length; actor++) {
            out.writeInt(x[actor]);
            out.writeInt(y[actor]);
            out.writeLong(memory[actor]);
        }
        for (int cell = 0; cell < ground.length; cell++) {
            if (ground[cell] != 0) {
                out.writeShort(cell);
                out.writeLong(ground[cell]);
            }
        }
        out.writeShort(-1);
    }

    @Override
    public void load(DataInput in) throws IOException {
        score = in.readLong();
        for (int actor = 0; actor < x.length; actor++) {
            x[actor] = in.readInt();
            y[actor] = in.readInt();
            memory[actor] = in.readLong();
        }
        Arrays.fill(ground, 0);
        for (int cell = in.readShort(); cell >= 0; cell = in.readShort()) {
            ground[cell] = in.readLong();
        }
    }

    @Override
    public String dump() {
        StringBuilder text = new StringBuilder("score=" + score + "\n");
        for (int actor = 0; actor < x.length; actor++) {
            text.append("actor" + actor + ".x=" + x[actor] + "\nactor" + actor + ".memory=" + memory[actor] + "\n");
        }
        return text.toString();
    }
}
