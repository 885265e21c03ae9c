package dev.lightcone.samples.brawler;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** One seat's fighter, as a state machine over integers. {@code y} is its height above the floor. */
final class Fighter {
    static final int FULL_HEALTH = 1000;
    static final int HALF_WIDTH = 380;
    static final int WALL = 4500;
    static final int BUFFER_TICKS = 6;

    private static final int START_X = 1700;
    private static final int FORWARD_SPEED = 42;
    private static final int BACKWARD_SPEED = 32;
    private static final int JUMP_SPEED = 210;
    private static final int JUMP_DRIFT = 55;
    private static final int FALL_SPEED = 130;
    private static final int GRAVITY = 10;
    private static final int FRICTION = 8;
    private static final int DOWN_TICKS = 40;

    enum State {
        /** Standing, walking, crouching or jumping. */
        FREE,
        ATTACKING,
        BLOCK_STUN,
        HIT_STUN,
        /** Knocked off its feet. Nothing hits it until it is up again. */
        FALLING,
        DOWN
    }

    int x;
    int y;
    int speedX;
    int speedY;
    int facing;
    int health;
    State state = State.FREE;
    /** The ticks since the state began. */
    int frame;
    /** The frame at which the state ends by itself; 0 if it doesn't. */
    int lastsFrames;

    Move move = Move.JAB;
    boolean hasConnected;
    boolean isCrouching;
    /** The hits that it has taken since it could last act. */
    int comboHits;

    int held;
    int buffered;
    int bufferTicks;

    /** Takes its place for a round, on the left if it is to face right. */
    void reset(int newFacing) {
        facing = newFacing;
        x = -facing * START_X;
        y = speedX = speedY = comboHits = bufferTicks = 0;
        health = FULL_HEALTH;
        isCrouching = false;
        enter(State.FREE, 0);
    }

    /** Remembers a press for a few ticks, so that one made a little early comes out in the first frame that it can. */
    void listen(int buttons) {
        int pressed = buttons & ~held & Buttons.ATTACKS;
        held = buttons;
        if (pressed != 0) {
            buffered = pressed | (buttons & Buttons.DOWN);
            bufferTicks = BUFFER_TICKS;
        }
    }

    void step(int rivalX) {
        if (++frame == lastsFrames) {
            enter(State.FREE, 0);
            comboHits = 0;
        }
        if (canGuard()) {
            facing = rivalX == x ? facing : Integer.signum(rivalX - x);
            isCrouching = Buttons.has(held, Buttons.DOWN);
        }
        if (state == State.FREE && y == 0) {
            steer();
        }
        if (bufferTicks > 0) {
            bufferTicks--;
            attack(Move.of(buffered, y > 0 || speedY > 0));
        }
        travel();
    }

    boolean isActive() {
        return state == State.ATTACKING && frame >= move.startUp && frame < move.startUp + move.active;
    }

    /** A light attack on the ground that has connected may be cut short by a heavier one. */
    boolean canCancel() {
        return state == State.ATTACKING && hasConnected && move.weight == Move.Weight.LIGHT && y == 0;
    }

    boolean canBeHit() {
        return state != State.FALLING && state != State.DOWN;
    }

    boolean blocks(Move attack) {
        boolean isRightHeight = attack.guard != (isCrouching ? Move.Guard.HIGH : Move.Guard.LOW);
        return canGuard() && Buttons.direction(held) == -facing && isRightHeight;
    }

    void block(Move attack, int direction) {
        speedX = direction * attack.weight.pushSpeed;
        enter(State.BLOCK_STUN, attack.weight.blockStun);
    }

    void suffer(Move attack, int direction) {
        health = Math.max(0, health - attack.damage);
        comboHits++;
        if (health == 0 || y > 0 || attack.weight == Move.Weight.KNOCK_DOWN) {
            speedX = direction * JUMP_DRIFT;
            speedY = FALL_SPEED;
            isCrouching = false;
            enter(State.FALLING, 0);
        } else {
            speedX = direction * attack.weight.pushSpeed;
            enter(State.HIT_STUN, attack.weight.hitStun);
        }
    }

    private boolean canGuard() {
        return y == 0 && (state == State.FREE || state == State.BLOCK_STUN);
    }

    private void steer() {
        int direction = isCrouching ? 0 : Buttons.direction(held);
        speedX = direction * (direction == facing ? FORWARD_SPEED : BACKWARD_SPEED);
        if (!isCrouching && Buttons.has(held, Buttons.UP)) {
            speedX = direction * JUMP_DRIFT;
            speedY = JUMP_SPEED;
        }
    }

    private void attack(Move wanted) {
        if (state == State.FREE || (canCancel() && wanted.weight != Move.Weight.LIGHT)) {
            move = wanted;
            hasConnected = false;
            isCrouching = wanted.guard == Move.Guard.LOW;
            bufferTicks = 0;
            enter(State.ATTACKING, wanted.ticks());
        }
    }

    private void travel() {
        x = Math.max(-WALL, Math.min(WALL, x + speedX));
        if (y == 0 && speedY == 0) {
            speedX -= Integer.signum(speedX) * Math.min(FRICTION, Math.abs(speedX));
            return;
        }
        y += speedY;
        speedY -= GRAVITY;
        if (y <= 0) {
            y = speedY = 0;
            if (state == State.FALLING) {
                enter(State.DOWN, health > 0 ? DOWN_TICKS : 0);
            } else {
                enter(State.FREE, 0);
            }
        }
    }

    private void enter(State next, int frames) {
        state = next;
        frame = 0;
        lastsFrames = frames;
    }

    void copyFrom(Fighter other) {
        x = other.x;
        y = other.y;
        speedX = other.speedX;
        speedY = other.speedY;
        facing = other.facing;
        health = other.health;
        state = other.state;
        frame = other.frame;
        lastsFrames = other.lastsFrames;
        move = other.move;
        hasConnected = other.hasConnected;
        isCrouching = other.isCrouching;
        comboHits = other.comboHits;
        held = other.held;
        buffered = other.buffered;
        bufferTicks = other.bufferTicks;
    }

    void save(DataOutput out) throws IOException {
        out.writeInt(x);
        out.writeInt(y);
        out.writeInt(speedX);
        out.writeInt(speedY);
        out.writeByte(facing);
        out.writeInt(health);
        out.writeUTF(state.name());
        out.writeInt(frame);
        out.writeInt(lastsFrames);
        out.writeUTF(move.name());
        out.writeBoolean(hasConnected);
        out.writeBoolean(isCrouching);
        out.writeInt(comboHits);
        out.writeByte(held);
        out.writeByte(buffered);
        out.writeByte(bufferTicks);
    }

    void load(DataInput in) throws IOException {
        x = in.readInt();
        y = in.readInt();
        speedX = in.readInt();
        speedY = in.readInt();
        facing = in.readByte();
        health = in.readInt();
        state = State.valueOf(in.readUTF());
        frame = in.readInt();
        lastsFrames = in.readInt();
        move = Move.valueOf(in.readUTF());
        hasConnected = in.readBoolean();
        isCrouching = in.readBoolean();
        comboHits = in.readInt();
        held = in.readByte();
        buffered = in.readByte();
        bufferTicks = in.readByte();
    }

    void dump(String prefix, StringBuilder lines) {
        lines.append(prefix + "x=" + x + "\n")
                .append(prefix + "y=" + y + "\n")
                .append(prefix + "speedX=" + speedX + "\n")
                .append(prefix + "speedY=" + speedY + "\n")
                .append(prefix + "facing=" + facing + "\n")
                .append(prefix + "health=" + health + "\n")
                .append(prefix + "state=" + state + "\n")
                .append(prefix + "frame=" + frame + "\n")
                .append(prefix + "lastsFrames=" + lastsFrames + "\n")
                .append(prefix + "move=" + move + "\n")
                .append(prefix + "hasConnected=" + hasConnected + "\n")
                .append(prefix + "isCrouching=" + isCrouching + "\n")
                .append(prefix + "comboHits=" + comboHits + "\n")
                .append(prefix + "held=" + held + "\n")
                .append(prefix + "buffered=" + buffered + "\n")
                .append(prefix + "bufferTicks=" + bufferTicks + "\n");
    }
}
