package dev.lightcone.samples.raid;

import dev.lightcone.Turn;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A seat's own actor. Its held input is two bytes, the signs of the walk along x and y, and a command is a {@link Place}
 * to fire a rocket at. It also recruits for the squads.
 */
final class Hero extends Creature {
    static final int SPEED = 20;
    static final int HEALTH = 300;
    static final int RELOAD_TICKS = 40;
    static final int BOUNTY = 15;
    static final int SQUADS = 3;
    static final int SOLDIERS = SQUADS * Soldier.SQUAD_SIZE;
    static final int RECRUIT_TICKS = 180;

    private static final int HEAL_TICKS = 12;

    /** For drawing: whether a player has ever taken the seat. */
    boolean hasPlayer;

    int startX;
    int startY;

    /** The number of the soldier that was last recruited for each post. */
    private final int[] roll = new int[SOLDIERS];

    static ByteBuffer walk(int signX, int signY) {
        return ByteBuffer.wrap(new byte[] {(byte) signX, (byte) signY});
    }

    /** Places it and its army before the first tick. */
    void deploy(Place start) {
        x = startX = start.x();
        y = startY = start.y();
        health = HEALTH;
        for (int post = 0; post < SOLDIERS; post++) {
            int squad = Soldier.squadOf(post);
            Place camp = squad == 0 ? start : RaidMap.camp(number(), squad);
            Soldier soldier = Objects.requireNonNull(enlist(post, camp.x(), camp.y()));
            soldier.x = soldier.placeX();
            soldier.y = soldier.placeY();
        }
    }

    @Override
    int fullHealth() {
        return HEALTH;
    }

    @Override
    protected void onCommand(Turn turn, ByteBuffer command) {
        // A cheater can send any bytes, and an exception here would end the match for everyone.
        if (command.remaining() != Place.BYTES || !isOnTheField(turn) || !hasRested(turn, RELOAD_TICKS)) {
            return;
        }
        Rocket rocket = spawn(Rocket.class);
        if (rocket != null) {
            attackAt(turn, RaidMap.clamp(command.getInt()), RaidMap.clamp(command.getInt()));
            rocket.launch(number(), aimX, aimY);
        }
    }

    @Override
    void act(Turn turn) {
        hasPlayer = true;
        ByteBuffer input = input();
        if (input.remaining() == 2) {
            walkTowards(x + SIGHT * Integer.signum(input.get()), y + SIGHT * Integer.signum(input.get()), SPEED);
        }
        if (turn.tick() % HEAL_TICKS == 0 && health > 0 && health < HEALTH) {
            health++;
        }
        if (turn.tick() % RECRUIT_TICKS == 0) {
            fillOnePost();
        }
    }

    @Override
    void fall(Turn turn) {
        drop(BOUNTY);
        isAway = true;
        relocate(startX, startY);
    }

    private void fillOnePost() {
        for (int post = 0; post < SOLDIERS; post++) {
            if (holderOf(post) == null) {
                Place goal = goalOf(Soldier.squadOf(post));
                Soldier soldier = enlist(post, goal.x(), goal.y());
                if (soldier != null) {
                    soldier.sendToItsSquad();
                }
                return;
            }
        }
    }

    /** Returns where a squad's survivors are bound, or else its camp. */
    private Place goalOf(int squad) {
        for (int post = squad * Soldier.SQUAD_SIZE; Soldier.squadOf(post) == squad; post++) {
            Soldier survivor = holderOf(post);
            if (survivor != null) {
                return new Place(survivor.goalX, survivor.goalY);
            }
        }
        return squad == 0 ? new Place(startX, startY) : RaidMap.camp(number(), squad);
    }

    /** A fallen soldier's number may by now serve another post. */
    private @Nullable Soldier holderOf(int post) {
        Soldier soldier = find(Soldier.class, roll[post]);
        return soldier != null && soldier.post == post ? soldier : null;
    }

    private @Nullable Soldier enlist(int post, int goalX, int goalY) {
        Soldier soldier = recruit(Soldier.class);
        if (soldier != null) {
            soldier.radius = SIGHT;
            soldier.health = Soldier.HEALTH;
            soldier.post = post;
            soldier.goalX = goalX;
            soldier.goalY = goalY;
            roll[post] = soldier.number();
        }
        return soldier;
    }
}
