package dev.lightcone.samples.brawler;

import dev.lightcone.Copyable;
import dev.lightcone.Posed;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * The brawler's simulation: two fighters, and the first to win two rounds. The result is two bytes, the rounds that
 * each seat won. Nothing here knows whether a step is predicted or confirmed.
 */
public final class Brawler implements Posed, Copyable<Brawler> {
    public static final Rules RULES = Rules.realTime("brawler/1", 60).withPrediction(24);

    static final int SEATS = 2;
    static final int NOBODY = -1;
    static final int ROUNDS_TO_WIN = 2;
    static final int INTRO_TICKS = 75;
    static final int ROUND_TICKS = 60 * 60;
    static final int PAUSE_TICKS = 130;

    private static final int KNOCK_OUT_STOP = 30;

    enum Phase {
        INTRO,
        FIGHT,
        ROUND_OVER,
        MATCH_OVER
    }

    /** It names no position, or a correction that moved the victim by a pixel would cancel it. */
    record Hit(int victim, Move move, boolean isBlocked) {}

    record KnockOut(int victim) {}

    final Fighter[] fighters = {new Fighter(), new Fighter()};
    final int[] wins = new int[SEATS];
    Phase phase = Phase.INTRO;
    int phaseTicks;
    int round;
    int ticksLeft;

    /** For how many more ticks everything stands still, to give a hit its weight. */
    int hitStop;

    public Brawler(Setup setup) {
        if (setup.seats() != SEATS) {
            throw new IllegalArgumentException("the brawler has " + SEATS + " seats, not " + setup.seats());
        }
        startRound();
    }

    @Override
    public void step(Turn turn) {
        for (int seat = 0; seat < SEATS; seat++) {
            fighters[seat].listen(phase == Phase.FIGHT ? Buttons.read(turn.input(seat)) : 0);
        }
        if (hitStop > 0) {
            hitStop--;
            return;
        }
        int firstX = fighters[0].x;
        fighters[0].step(fighters[1].x);
        fighters[1].step(firstX);
        Boxes.separate(fighters[0], fighters[1]);

        phaseTicks++;
        if (phase == Phase.FIGHT) {
            fight(turn);
        } else if (phaseTicks == (phase == Phase.INTRO ? INTRO_TICKS : PAUSE_TICKS)) {
            moveOn(turn);
        }
    }

    /** Returns the seat with more health, which wins a round that ends now, or {@link #NOBODY}. */
    int healthier() {
        return ahead(fighters[0].health, fighters[1].health);
    }

    /** Returns the seat that has won more rounds, or {@link #NOBODY}. */
    int leader() {
        return ahead(wins[0], wins[1]);
    }

    boolean isKnockOut() {
        return fighters[0].health == 0 || fighters[1].health == 0;
    }

    boolean isDecided() {
        return Math.max(wins[0], wins[1]) >= ROUNDS_TO_WIN;
    }

    private void fight(Turn turn) {
        // Both are tested before either lands, so that attacks in the same tick trade.
        boolean firstConnects = Boxes.connects(fighters[0], fighters[1]);
        boolean secondConnects = Boxes.connects(fighters[1], fighters[0]);
        if (firstConnects) {
            land(turn, 1);
        }
        if (secondConnects) {
            land(turn, 0);
        }
        if (--ticksLeft == 0 || isKnockOut()) {
            for (int seat = 0; seat < SEATS; seat++) {
                wins[seat] += healthier() == 1 - seat ? 0 : 1; // A draw counts for both.
            }
            enter(Phase.ROUND_OVER);
        }
    }

    private void land(Turn turn, int seat) {
        Fighter victim = fighters[seat];
        Fighter attacker = fighters[1 - seat];
        Move move = attacker.move;
        boolean isBlocked = victim.blocks(move);
        if (isBlocked) {
            victim.block(move, attacker.facing);
        } else {
            victim.suffer(move, attacker.facing);
        }
        attacker.hasConnected = true;
        if (victim.x == attacker.facing * Fighter.WALL && attacker.y == 0) {
            attacker.speedX = -victim.speedX; // The wall pushes back, or the corner would allow an endless combo.
        }
        hitStop = Math.max(hitStop, move.weight.hitStop);
        turn.emit(new Hit(seat, move, isBlocked));
        if (victim.health == 0) {
            hitStop = KNOCK_OUT_STOP;
            turn.emit(new KnockOut(seat));
        }
    }

    private void moveOn(Turn turn) {
        if (phase == Phase.INTRO) {
            enter(Phase.FIGHT);
        } else if (phase == Phase.MATCH_OVER) {
            turn.end(ByteBuffer.wrap(new byte[] {(byte) wins[0], (byte) wins[1]}));
        } else if (isDecided()) {
            enter(Phase.MATCH_OVER);
        } else {
            startRound();
        }
    }

    private void startRound() {
        round++;
        ticksLeft = ROUND_TICKS;
        fighters[0].reset(1);
        fighters[1].reset(-1);
        enter(Phase.INTRO);
    }

    private void enter(Phase next) {
        phase = next;
        phaseTicks = 0;
    }

    private static int ahead(int first, int second) {
        return first == second ? NOBODY : first > second ? 0 : 1;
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

    /** Being pushed out of the other's body is the fastest that a fighter moves within a round. */
    @Override
    public long maxPoseChange() {
        return 2L * Fighter.HALF_WIDTH;
    }

    @Override
    public void copyFrom(Brawler other) {
        for (int seat = 0; seat < SEATS; seat++) {
            fighters[seat].copyFrom(other.fighters[seat]);
            wins[seat] = other.wins[seat];
        }
        phase = other.phase;
        phaseTicks = other.phaseTicks;
        round = other.round;
        ticksLeft = other.ticksLeft;
        hitStop = other.hitStop;
    }

    @Override
    public void save(DataOutput out) throws IOException {
        for (int seat = 0; seat < SEATS; seat++) {
            fighters[seat].save(out);
            out.writeByte(wins[seat]);
        }
        out.writeUTF(phase.name());
        out.writeInt(phaseTicks);
        out.writeByte(round);
        out.writeInt(ticksLeft);
        out.writeByte(hitStop);
    }

    @Override
    public void load(DataInput in) throws IOException {
        for (int seat = 0; seat < SEATS; seat++) {
            fighters[seat].load(in);
            wins[seat] = in.readByte();
        }
        phase = Phase.valueOf(in.readUTF());
        phaseTicks = in.readInt();
        round = in.readByte();
        ticksLeft = in.readInt();
        hitStop = in.readByte();
    }

    @Override
    public String dump() {
        StringBuilder lines = new StringBuilder();
        for (int seat = 0; seat < SEATS; seat++) {
            fighters[seat].dump("fighter[" + seat + "].", lines);
            lines.append("wins[" + seat + "]=" + wins[seat] + "\n");
        }
        return lines + "phase=" + phase + "\nphaseTicks=" + phaseTicks + "\nround=" + round + "\nticksLeft=" + ticksLeft
                + "\nhitStop=" + hitStop + "\n";
    }
}
