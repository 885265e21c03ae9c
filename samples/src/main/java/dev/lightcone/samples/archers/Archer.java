package dev.lightcone.samples.archers;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** One unit, and its one arrow. Times are in ticks, distances in paces. */
final class Archer {
    static final int HEALTH = 3;
    static final int STRIDE = 7;
    static final int RANGE = 170;
    static final int FLIGHT = 5;
    static final int RELOAD = 14;
    static final int RECOVERY = 50;

    final int seat;
    private final Spot home;

    Spot place;
    Spot goal;
    Spot aim;
    long facing;
    int health = HEALTH;
    /** Until its first order an archer neither shoots nor is shot at. */
    boolean inCamp = true;

    int reloadLeft;
    int flightLeft;
    int recoveryLeft;

    // For drawing only, and so not saved.
    Spot lastPlace;
    Spot shotFrom;

    Archer(int seat, Spot home) {
        this.seat = seat;
        this.home = home;
        place = goal = aim = lastPlace = shotFrom = home;
        facing = Field.HILL.minus(home).angle();
    }

    boolean isStanding() {
        return health > 0;
    }

    boolean isFighting() {
        return isStanding() && !inCamp;
    }

    boolean canShoot() {
        return isFighting() && reloadLeft == 0 && place.equals(goal);
    }

    void sendTo(Spot goal) {
        this.goal = goal;
        inCamp = false;
    }

    /** Walks, reloads, or lies wounded and then returns to camp. */
    void advance() {
        reloadLeft = Math.max(0, reloadLeft - 1);
        if (!isStanding() && --recoveryLeft == 0) {
            place = goal = home;
            facing = Field.HILL.minus(home).angle();
            health = HEALTH;
            inCamp = true;
        }
        lastPlace = place;
        if (place.isWithin(goal, STRIDE)) {
            place = goal;
        } else {
            facing = goal.minus(place).angle();
            place = place.plus(Spot.polar(STRIDE, facing));
        }
    }

    void shootAt(Spot aim, int reload) {
        this.aim = aim;
        shotFrom = place;
        facing = aim.minus(place).angle();
        flightLeft = FLIGHT;
        reloadLeft = reload;
    }

    void wound() {
        if (--health == 0) {
            goal = place;
            recoveryLeft = RECOVERY;
        }
    }

    void save(DataOutput out) throws IOException {
        place.save(out);
        goal.save(out);
        aim.save(out);
        out.writeLong(facing);
        out.writeBoolean(inCamp);
        out.writeByte(health);
        out.writeByte(reloadLeft);
        out.writeByte(flightLeft);
        out.writeByte(recoveryLeft);
    }

    void load(DataInput in) throws IOException {
        place = lastPlace = shotFrom = Spot.load(in);
        goal = Spot.load(in);
        aim = Spot.load(in);
        facing = in.readLong();
        inCamp = in.readBoolean();
        health = in.readByte();
        reloadLeft = in.readByte();
        flightLeft = in.readByte();
        recoveryLeft = in.readByte();
    }
}
