package dev.lightcone.internal.simulation.oracle;

import dev.lightcone.Setup;
import dev.lightcone.SpatialGame;
import dev.lightcone.Sphere;
import dev.lightcone.actor.Actor;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The serial run as the design defines it: tick by tick, island by island, with no cones and no cleverness. Apart from
 * the derivation of random streams it shares nothing with the scheduler that it judges.
 */
public final class SerialRun {
    private final ProbeGame game;
    private final SerialEffects effects;
    private final Setup setup;
    private final List<List<Action>> history;
    private final List<long[]> matesByTick = new ArrayList<>();
    /** The tick in which each of the world's spawns arrives. */
    private final Map<Integer, Integer> coming = new HashMap<>();

    /** Plays the history, which holds each seat's actions by tick, to its end or to the game's. */
    public SerialRun(Setup setup, Terrain terrain, List<List<Action>> history) {
        this.setup = setup;
        this.history = history;
        game = terrain.create(setup, new Ledger(0));
        effects = new SerialEffects(setup.rules().horizonTicks());
        for (int tick = 0; tick < history.get(0).size() && effects.result().isEmpty(); tick++) {
            step(tick);
        }
    }

    public ProbeGame game() {
        return game;
    }

    public int ticks() {
        return matesByTick.size();
    }

    /** Returns what the game ended the match with, if it did. */
    public Optional<ByteBuffer> result() {
        return effects.result();
    }

    /** Returns how often each effect was emitted. */
    public Map<Emission, Integer> emissions() {
        return effects.emissions();
    }

    /** Returns the other present seats in a seat's island, as a bit set. */
    public long islandMates(int seat, int tick) {
        return matesByTick.get(tick)[seat];
    }

    private void step(int tick) {
        long[] mates = new long[setup.seats()];
        for (List<Integer> island : islands(tick)) {
            SerialTurn turn = new SerialTurn(setup.seed(), tick, island, history, effects);
            long present = island.stream()
                    .filter(turn::isPresent)
                    .mapToLong(seat -> 1L << seat)
                    .sum();
            island.stream().filter(turn::isPresent).forEach(seat -> mates[seat] = present & ~(1L << seat));
            game.step(turn);
        }
        matesByTick.add(mates);
        if (game instanceof SpatialGame spatial) {
            spatial.stepWorld(new SerialWorldTurn(setup.seed(), tick, effects));
        }
        if (game instanceof SquadProbe squads) {
            coming.values().removeIf(arrival -> arrival == tick);
            squads.coming(Actor.class)
                    .forEach(it ->
                            coming.putIfAbsent(it.number(), tick + setup.rules().horizonTicks()));
        }
    }

    private List<List<Integer>> islands(int tick) {
        List<Integer> left = new ArrayList<>(living(tick).toList());
        if (!(game instanceof SpatialGame spatial)) {
            return List.of(left);
        }
        Sphere[] spheres = new Sphere[setup.seats() + spatial.gameActors()];
        for (int actor : left) {
            Sphere sphere = new Sphere();
            spatial.sphere(actor, sphere);
            spheres[actor] = effects.arrival(tick, actor).orElse(sphere);
        }
        List<List<Integer>> islands = new ArrayList<>();
        while (!left.isEmpty()) {
            List<Integer> island = new ArrayList<>(List.of(left.remove(0)));
            for (int i = 0; i < island.size(); i++) {
                int member = island.get(i);
                left.removeIf(other -> (Body.touch(spheres[member], spheres[other], 0) || areComrades(member, other))
                        && island.add(other));
            }
            island.sort(null);
            islands.add(island);
        }
        return islands;
    }

    private Stream<Integer> living(int tick) {
        if (game instanceof SquadProbe squads) {
            return Stream.concat(
                    squads.all(Actor.class).stream().map(Actor::number),
                    coming.keySet().stream().filter(actor -> coming.getOrDefault(actor, -1) == tick));
        }
        return IntStream.range(0, game.lastingActors()).boxed();
    }

    private boolean areComrades(int one, int other) {
        return commander(one) >= 0 && commander(one) == commander(other);
    }

    private int commander(int actor) {
        return game instanceof SquadProbe squads
                ? Objects.requireNonNull(squads.find(Actor.class, actor)).commander()
                : -1;
    }
}
