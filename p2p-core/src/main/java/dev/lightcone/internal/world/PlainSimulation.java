package dev.lightcone.internal.world;

import dev.lightcone.Game;
import dev.lightcone.Setup;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.BooleanSupplier;

/** Classic lockstep: one island for ever, so the one instance is always settled. */
final class PlainSimulation implements Simulation, Stepper {
    private final Game game;
    private final Setup setup;
    private final int seats;
    private final Actions actions;
    private final World.Observer observer;
    private final Progress progress;
    private final PlainTurn turn;
    private final Checksums checksums;

    PlainSimulation(Game game, Setup setup, Actions actions, World.Observer observer) {
        this.game = game;
        this.setup = setup;
        this.actions = actions;
        this.observer = observer;
        seats = setup.seats();
        progress = new Progress(setup.rules());
        turn = new PlainTurn(game, setup, actions, progress);
        checksums = new Checksums(setup.rules(), 0, false);
    }

    @Override
    public int actors() {
        return seats;
    }

    @Override
    public Stepper live() {
        return this;
    }

    @Override
    public Stepper branch(Game other, Actions otherActions, World.Observer otherObserver) {
        return new PlainSimulation(other, setup, otherActions, otherObserver);
    }

    @Override
    public void copyFrom(Stepper other) {
        PlainSimulation source = (PlainSimulation) other;
        progress.copyFrom(source.progress);
        turn.restart();
        for (int seat = 0; seat < seats; seat++) {
            turn.adopt(seat, source.turn);
        }
    }

    @Override
    public long frontier(int actor) {
        Objects.checkIndex(actor, seats);
        return progress.ticks();
    }

    @Override
    public Progress progress() {
        return progress;
    }

    @Override
    public Checksums checksums() {
        return checksums;
    }

    @Override
    public int advance(long dueTick, BooleanSupplier hasTime) {
        int steps = 0;
        while (progress.ticks() <= dueTick
                && !progress.isOver()
                && areKnown(progress.ticks())
                && (steps == 0 || hasTime.getAsBoolean())) {
            turn.play(progress.ticks());
            progress.completeTick();
            turn.report(observer);
            observer.onSettled(progress.ticks());
            steps++;
        }
        return steps;
    }

    @Override
    public long seatsInReach(int seat, long tick) {
        return turn.island().seats() & ~(1L << seat);
    }

    @Override
    public void ticksUntilReach(int seat, long nowTick, int[] maxStaleness, int limit, int[] out) {
        Arrays.fill(out, 0, seats, 0);
    }

    @Override
    public void savePending(DataOutput out) throws IOException {
        progress.save(out);
        turn.savePoses(out, progress.ticks(), null);
    }

    @Override
    public void load(DataInput in) throws IOException {
        progress.load(in);
        turn.loadPoses(in, progress.ticks(), false);
        game.load(in);
    }

    private boolean areKnown(long tick) {
        for (int seat = 0; seat < seats; seat++) {
            if (!actions.isKnown(seat, tick)) {
                return false;
            }
        }
        return true;
    }
}
