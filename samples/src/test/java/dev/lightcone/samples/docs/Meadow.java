package dev.lightcone.samples.docs;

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

/** The game of docs/spheres.md: players catch rabbits, which take fright after the first catch. */
final class Meadow implements SpatialGame {
    static final int RABBITS = 6;
    static final int CATCHES_TO_WIN = 4;
    static final int WIDTH = 8_000;
    static final int RUN = 20;
    static final int HOP = 5;
    static final int GRAB = 100;

    /** All that belongs to one actor. Only the actor's island touches it. */
    static final class Body {
        int x;
        int y;
        boolean caught;
        boolean frightened;
    }

    final int seats;
    final Body[] bodies;
    final int[] catches; // global: only stepWorld touches it

    Meadow(Setup setup) {
        seats = setup.seats();
        bodies = new Body[seats + RABBITS];
        catches = new int[seats];
        RandomStream random = new RandomStream(setup.seed());
        for (int actor = 0; actor < bodies.length; actor++) {
            bodies[actor] = new Body();
            bodies[actor].x = random.nextInt(WIDTH);
            bodies[actor].y = random.nextInt(WIDTH);
        }
    }

    @Override
    public int gameActors() {
        return RABBITS;
    }

    @Override
    public void sphere(int actor, Sphere out) {
        out.set(bodies[actor].x, bodies[actor].y, 0, actor < seats ? GRAB : 0);
    }

    @Override
    public int maxSpeed(int actor) {
        return actor < seats ? RUN * 3 / 2 : HOP * 3; // diagonals, and a frightened rabbit's double hop
    }

    @Override
    public long checksum(int actor) {
        Body body = bodies[actor];
        return ((long) body.x << 32) ^ (body.y * 4L + (body.caught ? 2 : 0) + (body.frightened ? 1 : 0));
    }

    @Override
    public void step(Turn turn) {
        for (int i = 0; i < turn.size(); i++) {
            int actor = turn.actor(i);
            if (actor < seats) {
                grab(turn, actor);
                run(bodies[actor], turn.input(actor));
            } else {
                hop(turn, actor);
            }
        }
    }

    private void grab(Turn turn, int player) {
        for (int i = 0; i < turn.size(); i++) {
            int rabbit = turn.actor(i);
            if (rabbit >= seats && !bodies[rabbit].caught && isWithinGrab(bodies[player], bodies[rabbit])) {
                bodies[rabbit].caught = true;
                turn.announce(player, ByteBuffer.allocate(0));
                RandomStream random = turn.random(rabbit);
                turn.relocate(rabbit, new Sphere().set(random.nextInt(WIDTH), random.nextInt(WIDTH), 0, 0));
            }
        }
    }

    private static boolean isWithinGrab(Body player, Body rabbit) {
        long dx = (long) player.x - rabbit.x;
        long dy = (long) player.y - rabbit.y;
        return dx * dx + dy * dy < GRAB * GRAB;
    }

    private static void run(Body player, ByteBuffer input) {
        if (input.remaining() == 2) {
            player.x += RUN * Integer.signum(input.get());
            player.y += RUN * Integer.signum(input.get());
        }
    }

    private void hop(Turn turn, int actor) {
        Body rabbit = bodies[actor];
        Sphere burrow = turn.arrival(actor);
        if (burrow != null) {
            rabbit.x = burrow.x();
            rabbit.y = burrow.y();
            rabbit.caught = false;
        }
        rabbit.frightened |= turn.broadcastCount() > 0;
        int hop = rabbit.frightened ? 2 * HOP : HOP;
        RandomStream random = turn.random(actor);
        rabbit.x += random.nextBoolean() ? hop : -hop;
        rabbit.y += random.nextBoolean() ? hop : -hop;
    }

    @Override
    public void stepWorld(WorldTurn turn) {
        for (int i = 0; i < turn.announcementCount(); i++) {
            int player = turn.announcer(i);
            catches[player]++;
            if (catches[player] == 1) {
                turn.broadcast(ByteBuffer.allocate(0)); // word gets round among the rabbits
            } else if (catches[player] == CATCHES_TO_WIN) {
                turn.end(ByteBuffer.wrap(new byte[] {(byte) player}));
                return;
            }
        }
    }

    @Override
    public void save(DataOutput out) throws IOException {
        for (Body body : bodies) {
            out.writeInt(body.x);
            out.writeInt(body.y);
            out.writeBoolean(body.caught);
            out.writeBoolean(body.frightened);
        }
        for (int count : catches) {
            out.writeInt(count);
        }
    }

    @Override
    public void load(DataInput in) throws IOException {
        for (Body body : bodies) {
            body.x = in.readInt();
            body.y = in.readInt();
            body.caught = in.readBoolean();
            body.frightened = in.readBoolean();
        }
        for (int seat = 0; seat < seats; seat++) {
            catches[seat] = in.readInt();
        }
    }

    @Override
    public String dump() {
        StringBuilder text = new StringBuilder("catches=" + Arrays.toString(catches) + "\n");
        for (int actor = 0; actor < bodies.length; actor++) {
            text.append("position[" + actor + "]=" + bodies[actor].x + "," + bodies[actor].y + "\n");
        }
        return text.toString();
    }
}
