package dev.lightcone.internal.simulation.oracle;

import dev.lightcone.Rewind;
import dev.lightcone.Sphere;
import dev.lightcone.Turn;
import dev.lightcone.math.RandomStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One island's tick in a {@link SerialRun}. */
final class SerialTurn implements Turn {
    private final long seed;
    private final int tick;
    private final List<Integer> island;
    private final List<List<Action>> history;
    private final SerialEffects effects;
    private final Map<Integer, RandomStream> streams = new HashMap<>();

    SerialTurn(long seed, int tick, List<Integer> island, List<List<Action>> history, SerialEffects effects) {
        this.seed = seed;
        this.tick = tick;
        this.island = island;
        this.history = history;
        this.effects = effects;
    }

    /** The library's derivation of a random stream, which replays freeze. The world is actor -1. */
    static RandomStream stream(long seed, int actor, long tick) {
        long key = new RandomStream(new RandomStream(seed).nextLong() + actor).nextLong();
        return new RandomStream(new RandomStream(key + tick).nextLong());
    }

    @Override
    public long tick() {
        return tick;
    }

    @Override
    public int size() {
        return island.size();
    }

    @Override
    public int actor(int index) {
        return island.get(index);
    }

    @Override
    public boolean contains(int actor) {
        return island.contains(actor);
    }

    @Override
    public boolean isPresent(int actor) {
        return action(actor).isPresent();
    }

    @Override
    public ByteBuffer input(int actor) {
        return action(actor).input().asReadOnlyBuffer();
    }

    @Override
    public int commandCount(int actor) {
        return action(actor).commands().size();
    }

    @Override
    public ByteBuffer command(int actor, int index) {
        return action(actor).commands().get(index).asReadOnlyBuffer();
    }

    @Override
    public RandomStream random(int actor) {
        return streams.computeIfAbsent(actor, first -> stream(seed, actor, tick));
    }

    @Override
    public void emit(Object effect) {
        effects.emit(tick, effect);
    }

    @Override
    public Rewind rewind(int actor) {
        throw new IllegalStateException("the probe games aren't rewindable");
    }

    @Override
    public void end(ByteBuffer result) {
        effects.end(result);
    }

    @Override
    public void announce(int actor, ByteBuffer message) {
        effects.announce(actor, message);
    }

    @Override
    public int broadcastCount() {
        return effects.broadcasts(tick).size();
    }

    @Override
    public ByteBuffer broadcast(int index) {
        return effects.broadcasts(tick).get(index).asReadOnlyBuffer();
    }

    @Override
    public void relocate(int actor, Sphere destination) {
        effects.relocate(tick, actor, destination);
    }

    @Override
    public @Nullable Sphere arrival(int actor) {
        return effects.arrival(tick, actor).orElse(null);
    }

    private Action action(int actor) {
        return actor < history.size() ? history.get(actor).get(tick) : Action.NONE;
    }
}
