package dev.lightcone.samples.arena;

import dev.lightcone.Copyable;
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

/**
 * The arena's simulation: one fighter per seat walks, shoots, picks up health, dies and respawns.
 *
 * <p>The held input is two bytes, the signs of the walk along x and y. A command is a shot: two ints, the point aimed
 * at. A fighter's sphere is its gun's range, so players wait for each other only when a shot could soon land.
 */
public final class Arena implements SpatialGame, Rewindable, Copyable<Arena> {
    public static final Rules RULES = Rules.realTime("arena/1", 60).withPrediction(24);

    static final int RANGE = 2_000;
    static final int RELOAD_TICKS = 20;

    private static final ByteBuffer KILL = ByteBuffer.allocate(0);

    /** The effect of firing, in the map's units; {@code victim} is -1 for a miss. */
    record Shot(int shooter, int aimX, int aimY, int victim) {}

    final ArenaMap map;
    final Pickups pickups;
    final Fighter[] fighters;
    final int[] scores;
    private final int sphereRadius;

    public Arena(Setup setup) {
        map = new ArenaMap(setup.seats());
        pickups = new Pickups(map, setup.seed());
        scores = new int[setup.seats()];
        fighters = new Fighter[setup.seats()];
        for (int seat = 0; seat < fighters.length; seat++) {
            fighters[seat] = new Fighter(map.start(seat, setup.profile(seat)));
        }
        sphereRadius = setup.settings().equals(plainLockstep()) ? 2 * map.edge : RANGE;
    }

    /** Returns the host's settings under which all spheres always touch, so that everyone waits for everyone. */
    public static ByteBuffer plainLockstep() {
        return ByteBuffer.wrap(new byte[] {1});
    }

    static ByteBuffer walk(int signX, int signY) {
        return ByteBuffer.wrap(new byte[] {(byte) signX, (byte) signY});
    }

    static ByteBuffer shootAt(int x, int y) {
        return ByteBuffer.allocate(2 * Integer.BYTES).putInt(x).putInt(y).flip();
    }

    @Override
    public void step(Turn turn) {
        // All shoot before anyone dies, so that a low seat number wins no duels.
        for (int i = 0; i < turn.size(); i++) {
            shoot(turn, turn.actor(i));
        }
        for (int i = 0; i < turn.size(); i++) {
            int actor = turn.actor(i);
            Fighter fighter = fighters[actor];
            Sphere arrival = turn.arrival(actor);
            fighter.present = turn.isPresent(actor);
            if (arrival != null) {
                fighter.respawn(arrival.x(), arrival.y(), turn.tick());
            } else if (fighter.health > 0) {
                move(turn, actor);
            } else if (fighter.alive) {
                die(turn, actor);
            }
        }
    }

    private void shoot(Turn turn, int actor) {
        Fighter shooter = fighters[actor];
        if (!shooter.alive || turn.tick() < shooter.loadedAtTick || turn.commandCount(actor) == 0) {
            return;
        }
        ByteBuffer command = turn.command(actor, 0);
        if (command.remaining() != 2 * Integer.BYTES) {
            return; // A cheater can send any bytes, and an exception here would end the match for everyone.
        }
        int aimX = map.clamp(command.getInt());
        int aimY = map.clamp(command.getInt());
        int victim;
        try (Rewind asTheShooterSawIt = turn.rewind(actor)) {
            victim = firstInLine(turn, shooter, aimX, aimY);
        }
        shooter.loadedAtTick = turn.tick() + RELOAD_TICKS;
        if (victim >= 0 && --fighters[victim].health == 0) {
            turn.announce(actor, KILL);
        }
        turn.emit(new Shot(actor, aimX, aimY, victim));
    }

    /** Looks only at the island: any other fighter may be at another tick on this peer. */
    private int firstInLine(Turn turn, Fighter shooter, int aimX, int aimY) {
        int first = -1;
        long nearest = (long) RANGE * RANGE;
        for (int i = 0; i < turn.size(); i++) {
            Fighter target = fighters[turn.actor(i)];
            long distance = shooter.distanceSquared(target);
            if (distance <= nearest && target.canBeHit(turn.tick()) && shooter.aimsAt(target, aimX, aimY)) {
                first = turn.actor(i);
                nearest = distance;
            }
        }
        return first;
    }

    private void move(Turn turn, int actor) {
        Fighter fighter = fighters[actor];
        ByteBuffer input = turn.input(actor);
        if (input.remaining() == 2) {
            fighter.walk(Integer.signum(input.get()), Integer.signum(input.get()), map);
        }
        if (fighter.health < Fighter.FULL_HEALTH && pickups.take(fighter.x, fighter.y, turn.tick())) {
            fighter.health++;
        }
    }

    /** A jump would outrun the fighter's cone, so it is booked, and arrives one horizon later. */
    private void die(Turn turn, int actor) {
        Fighter fighter = fighters[actor];
        fighter.alive = false;
        RandomStream random = turn.random(actor);
        int x = map.clamp(fighter.x - RANGE + random.nextInt(2 * RANGE));
        int y = map.clamp(fighter.y - RANGE + random.nextInt(2 * RANGE));
        turn.relocate(actor, new Sphere().set(x, y, 0, sphereRadius));
    }

    /** The score is global, so islands don't touch it: they announce kills, which are counted here. */
    @Override
    public void stepWorld(WorldTurn turn) {
        for (int i = 0; i < turn.announcementCount(); i++) {
            scores[turn.announcer(i)]++;
        }
    }

    @Override
    public void sphere(int actor, Sphere out) {
        out.set(fighters[actor].x, fighters[actor].y, 0, sphereRadius);
    }

    @Override
    public int maxSpeed(int actor) {
        return Fighter.SPEED;
    }

    @Override
    public long checksum(int actor) {
        return fighters[actor].checksum();
    }

    @Override
    public int poseLength() {
        return 2;
    }

    @Override
    public void getPose(int actor, long[] out) {
        out[0] = fighters[actor].x;
        out[1] = fighters[actor].y;
    }

    @Override
    public void setPose(int actor, long[] pose) {
        fighters[actor].x = (int) pose[0];
        fighters[actor].y = (int) pose[1];
    }

    @Override
    public void copyFrom(Arena other) {
        for (int seat = 0; seat < fighters.length; seat++) {
            fighters[seat].copyFrom(other.fighters[seat]);
            scores[seat] = other.scores[seat];
        }
        pickups.copyFrom(other.pickups);
    }

    @Override
    public void save(DataOutput out) throws IOException {
        for (int seat = 0; seat < fighters.length; seat++) {
            fighters[seat].save(out);
            out.writeInt(scores[seat]);
        }
        pickups.save(out);
    }

    @Override
    public void load(DataInput in) throws IOException {
        for (int seat = 0; seat < fighters.length; seat++) {
            fighters[seat].load(in);
            scores[seat] = in.readInt();
        }
        pickups.load(in);
    }

    @Override
    public String dump() {
        StringBuilder lines = new StringBuilder();
        for (int seat = 0; seat < fighters.length; seat++) {
            fighters[seat].dump("fighter[" + seat + "].", lines);
            lines.append("score[" + seat + "]=" + scores[seat] + "\n");
        }
        pickups.dump(lines);
        return lines.toString();
    }
}
