package dev.lightcone.actor;

import dev.lightcone.internal.space.Speed;
import dev.lightcone.internal.world.Population;

/** An {@link ActorGame} as the scheduler sees it. */
final class ActorPopulation implements Population.Changing {
    private final Engine engine;
    private final Census census;
    private final GameState state;
    private final Runnable onReplaced;
    private ActorPopulation base = this;

    ActorPopulation(Engine engine, GameState state, Runnable onReplaced) {
        this.engine = engine;
        this.state = state;
        this.onReplaced = onReplaced;
        census = engine.census;
    }

    @Override
    public int nextLiving(int from) {
        return census.nextLiving(from);
    }

    @Override
    public boolean isLiving(int actor) {
        return census.isLiving(actor);
    }

    @Override
    public long arrivalTick(int actor) {
        return census.actor(actor).arrivalTick;
    }

    @Override
    public Speed speed(int actor) {
        return census.actor(actor).speed;
    }

    @Override
    public int fuel(int actor) {
        return census.actor(actor).fuel;
    }

    @Override
    public int commander(int actor) {
        return census.actor(actor).commander;
    }

    @Override
    public int births() {
        return engine.children.size();
    }

    @Override
    public int child(int birth) {
        return engine.children.getInt(birth);
    }

    @Override
    public int parent(int birth) {
        return engine.parents.getInt(birth);
    }

    @Override
    public void overlay(Changing other) {
        base = (ActorPopulation) other;
        census.clear(base.census);
        copyGlobalState();
        onReplaced.run();
    }

    @Override
    public String className(int actor) {
        return census.actor(actor).getClass().getSimpleName();
    }

    @Override
    public void adopt(int actor) {
        state.copyActorFrom(base.state, actor);
    }

    @Override
    public boolean isOwn(int actor) {
        return census.isOwn(actor);
    }

    @Override
    public int nextOwn(int from) {
        return census.nextOwn(from);
    }

    @Override
    public void release(int actor) {
        census.release(actor);
    }

    @Override
    public long freeTick(int actor) {
        return census.freeTick(actor);
    }

    @Override
    public void copyGlobalState() {
        state.copyGlobalFrom(base.state);
    }
}
