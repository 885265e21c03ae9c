package dev.lightcone.actor;

import dev.lightcone.internal.Check;
import dev.lightcone.internal.Varints;
import dev.lightcone.internal.space.ActorSet;
import dev.lightcone.internal.state.Layout;
import dev.lightcone.internal.state.Parts;
import dev.lightcone.internal.state.Words;
import dev.lightcone.internal.world.Population;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * Saves, loads, hashes and dumps a whole game. A save is the global state, then each taken number: 0 and its actor's
 * words if it lives, else the ticks until it is free.
 */
final class GameState {
    private static final int END_OF_LIST = -1;

    private final ActorGame<?> game;
    private final Layout layout;
    private final Census census;
    private final Pool[] worldPools;
    private final int seats;
    private final Words words = new Words();
    private final Varints varints = new Varints();
    private Parts parts = Parts.NONE;
    /** How many ticks the global state has completed. */
    private long ticks;

    GameState(ActorGame<?> game, Census census, Pool[] worldPools, int seats) {
        this.game = game;
        this.census = census;
        this.worldPools = worldPools;
        this.seats = seats;
        layout = Layout.of(game.getClass());
    }

    /** Called once the game's constructor has returned. */
    void onCreated(Parts.Survey survey) {
        parts = survey.of(game);
        survey.finish();
    }

    void onGlobalStep(long tick) {
        parts.requireInPlace();
        ticks = tick + 1;
    }

    long checksum(int actor) {
        return census.actor(actor).read(words).add(census.freeTick(actor)).hash();
    }

    void save(DataOutput out) throws IOException {
        readGlobal().save(out, varints);
        for (int number = 0; number != ActorSet.NONE; number = census.nextTaken(number + 1, ticks)) {
            varints.add(number);
            varints.add(census.isLiving(number) ? 0 : census.freeTick(number) - ticks);
            (census.isLiving(number) ? census.actor(number).read(words) : words.clear()).save(out, varints);
        }
        words.clear().add(END_OF_LIST).save(out, varints);
    }

    void load(DataInput in) throws IOException {
        try {
            writeGlobal(readGlobal().load(in));
            census.clear(null);
            int last = -1;
            for (long number; (number = Varints.read(in)) != END_OF_LIST || last < seats - 1; ) {
                last = (int) Check.range(
                        "an actor's number", number, last + 1, last < seats - 1 ? last + 1 : census.numbers() - 1);
                long ticksLeft = Check.range(
                        "the ticks until a number is free", Varints.read(in), 0, last < seats ? 0 : Integer.MAX_VALUE);
                Actor actor = census.set(last, ticksLeft == 0 ? Census.LIVING : ticks + ticksLeft);
                if (ticksLeft == 0) {
                    actor.write(actor.read(words).load(in));
                    check(actor);
                }
            }
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    void copyGlobalFrom(GameState other) {
        writeGlobal(other.readGlobal());
    }

    void copyActorFrom(GameState other, int number) {
        census.set(number, Census.LIVING).write(other.census.actor(number).read(words));
    }

    String dump() {
        StringBuilder out = new StringBuilder();
        layout.dump(game, "", out);
        for (int number = 0; number != ActorSet.NONE; number = census.nextLiving(number + 1)) {
            census.actor(number).dumpTo(out);
        }
        return out.toString();
    }

    private Words readGlobal() {
        words.clear().add(ticks);
        Pool.read(worldPools, words);
        layout.read(game, words);
        return words;
    }

    private void writeGlobal(Words in) {
        ticks = Check.range("the tick", in.take(), 0, Long.MAX_VALUE / 2);
        Pool.write(worldPools, in);
        layout.write(game, in);
    }

    private void check(Actor actor) {
        int number = actor.number();
        Check.range("a radius", actor.radius, 0, Integer.MAX_VALUE);
        Check.range("an actor's fuel", actor.fuel, 0, actor.speed.maxFuel());
        Check.range(
                "a commander",
                actor.commander,
                number < seats ? number : Population.NOBODY,
                Math.min(number, seats - 1));
        Check.range("a spawn's tick", actor.arrivalTick, 0, actor.commander == Population.NOBODY ? Long.MAX_VALUE : 0);
    }
}
