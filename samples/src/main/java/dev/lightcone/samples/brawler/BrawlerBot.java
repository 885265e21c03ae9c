package dev.lightcone.samples.brawler;

import static dev.lightcone.samples.brawler.Buttons.ATTACKS;
import static dev.lightcone.samples.brawler.Buttons.DOWN;
import static dev.lightcone.samples.brawler.Buttons.HEAVY;
import static dev.lightcone.samples.brawler.Buttons.LEFT;
import static dev.lightcone.samples.brawler.Buttons.LIGHT;
import static dev.lightcone.samples.brawler.Buttons.RIGHT;
import static dev.lightcone.samples.brawler.Buttons.UP;
import static dev.lightcone.samples.brawler.Buttons.UPPERCUT;

import dev.lightcone.Bot;
import dev.lightcone.Match;
import dev.lightcone.math.RandomStream;

/** Fights on the predicted game, which is what a person sees. It sticks to each choice a while, so it can lose. */
final class BrawlerBot implements Bot<Brawler> {
    private static final int JUMP_IN_RANGE = 3300;
    private static final int PRESS_TICKS = 4;

    private long lastTick = -1;
    private int buttons;
    private long chosenTick;
    private int ticksToHold;

    @Override
    public void play(Match<Brawler> match) {
        long tick = match.predictedTick();
        if (tick == lastTick) {
            return;
        }
        lastTick = tick;
        Fighter me = match.predicted().fighters[match.seat()];
        Fighter rival = match.predicted().fighters[1 - match.seat()];
        RandomStream random = new RandomStream(match.setup().seed() + Brawler.SEATS * tick + match.seat());

        if (Buttons.has(buttons, ATTACKS)) {
            buttons &= tick - chosenTick < PRESS_TICKS ? ~0 : ~ATTACKS; // Only a new press attacks.
        } else if (me.canCancel() && rival.state == Fighter.State.HIT_STUN) {
            hold(distance(me, rival) < Boxes.range(Move.UPPERCUT) - 300 ? UPPERCUT : HEAVY, 10);
        } else if (me.y > 0) {
            hold(me.state == Fighter.State.FREE && me.speedY < -30 && distance(me, rival) < 1900 ? HEAVY : 0, 0);
        } else if (tick - chosenTick >= ticksToHold) {
            choose(me, rival, random.nextInt(100), 6 + random.nextInt(10));
        }
        match.input(Buttons.input(buttons));
    }

    private void choose(Fighter me, Fighter rival, int dice, int ticks) {
        int forward = rival.x > me.x ? RIGHT : LEFT;
        int back = forward ^ (LEFT | RIGHT);
        int distance = distance(me, rival);
        boolean isAttacked = rival.state == Fighter.State.ATTACKING && distance < Boxes.range(rival.move) + 400;
        boolean isOpen = isAttacked && rival.frame >= rival.move.startUp + rival.move.active;

        if (!rival.canBeHit()) {
            hold(distance > Boxes.range(Move.KICK) ? forward : back, ticks);
        } else if (rival.y > 0 && distance < 2000) {
            hold(dice < 40 && rival.speedY < 0 ? UPPERCUT : back, 6);
        } else if (me.state != Fighter.State.FREE || (isAttacked && !isOpen)) {
            hold(rival.move.guard == Move.Guard.LOW || dice < 40 ? back | DOWN : back, 4);
        } else if (distance > JUMP_IN_RANGE) {
            hold(forward, ticks);
        } else if (distance > Boxes.range(Move.KICK)) {
            hold(dice < 15 ? forward | UP : dice < 80 ? forward : back, ticks);
        } else if (dice >= 65 && !isOpen) {
            hold(dice < 85 ? back | DOWN : back, ticks + 8);
        } else if (distance > Boxes.range(Move.LOW_KICK)) {
            hold(dice < 25 ? HEAVY : dice < 37 ? HEAVY | DOWN : forward, ticks);
        } else {
            hold(dice < 35 && distance <= Boxes.range(Move.JAB) ? LIGHT : LIGHT | DOWN, ticks);
        }
    }

    private void hold(int chosen, int ticks) {
        buttons = chosen;
        chosenTick = lastTick;
        ticksToHold = ticks;
    }

    private static int distance(Fighter me, Fighter rival) {
        return Math.abs(rival.x - me.x);
    }
}
