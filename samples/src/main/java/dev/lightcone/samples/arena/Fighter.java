package dev.lightcone.samples.arena;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** One seat's actor. All of it is integers, which every machine computes alike. */
final class Fighter {
    static final int RADIUS = 160;
    static final int SPEED = 40;
    static final int FULL_HEALTH = 5;

    /** Rounded down, so that a diagonal step stays within {@link #SPEED}. */
    private static final int DIAGONAL_SPEED = 28;

    /** As long as the rewind limit, so that no shot at a fighter's previous life hurts its next. */
    private static final int SHIELD_TICKS = 60;

    int x;
    int y;
    int health = FULL_HEALTH;
    boolean alive = true;
    boolean present;
    long loadedAtTick;
    long shieldedUntilTick;

    Fighter(ArenaMap.Place start) {
        x = start.x();
        y = start.y();
    }

    void walk(int signX, int signY, ArenaMap map) {
        int speed = signX != 0 && signY != 0 ? DIAGONAL_SPEED : SPEED;
        x = map.clamp(x + signX * speed);
        y = map.clamp(y + signY * speed);
    }

    void respawn(int newX, int newY, long tick) {
        x = newX;
        y = newY;
        health = FULL_HEALTH;
        alive = true;
        shieldedUntilTick = tick + SHIELD_TICKS;
    }

    /** An absent player's fighter can be hit too, or withholding a reveal would be a way to dodge. */
    boolean canBeHit(long tick) {
        return health > 0 && tick >= shieldedUntilTick;
    }

    long distanceSquared(Fighter other) {
        long dx = (long) other.x - x;
        long dy = (long) other.y - y;
        return dx * dx + dy * dy;
    }

    /** Returns whether the ray from here through the aim passes through a target that is in range. */
    boolean aimsAt(Fighter target, int aimX, int aimY) {
        long rayX = (long) aimX - x;
        long rayY = (long) aimY - y;
        long along = rayX * (target.x - x) + rayY * (target.y - y);
        long across = rayX * (target.y - y) - rayY * (target.x - x);
        return along > 0 && across * across <= (rayX * rayX + rayY * rayY) * RADIUS * RADIUS;
    }

    long checksum() {
        long hash = (long) x << 32 ^ Integer.toUnsignedLong(y);
        hash = hash * 31 + (health << 2 | (alive ? 2 : 0) | (present ? 1 : 0));
        hash = hash * 31 + loadedAtTick;
        return hash * 31 + shieldedUntilTick;
    }

    void copyFrom(Fighter other) {
        x = other.x;
        y = other.y;
        health = other.health;
        alive = other.alive;
        present = other.present;
        loadedAtTick = other.loadedAtTick;
        shieldedUntilTick = other.shieldedUntilTick;
    }

    void save(DataOutput out) throws IOException {
        out.writeInt(x);
        out.writeInt(y);
        out.writeByte(health);
        out.writeBoolean(alive);
        out.writeBoolean(present);
        out.writeLong(loadedAtTick);
        out.writeLong(shieldedUntilTick);
    }

    void load(DataInput in) throws IOException {
        x = in.readInt();
        y = in.readInt();
        health = in.readByte();
        alive = in.readBoolean();
        present = in.readBoolean();
        loadedAtTick = in.readLong();
        shieldedUntilTick = in.readLong();
    }

    void dump(String prefix, StringBuilder lines) {
        lines.append(prefix + "x=" + x + "\n")
                .append(prefix + "y=" + y + "\n")
                .append(prefix + "health=" + health + "\n")
                .append(prefix + "alive=" + alive + "\n")
                .append(prefix + "present=" + present + "\n")
                .append(prefix + "loadedAtTick=" + loadedAtTick + "\n")
                .append(prefix + "shieldedUntilTick=" + shieldedUntilTick + "\n");
    }
}
