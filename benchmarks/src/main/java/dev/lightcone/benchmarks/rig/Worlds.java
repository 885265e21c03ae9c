package dev.lightcone.benchmarks.rig;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.internal.world.Actions;
import dev.lightcone.internal.world.World;

/** Worlds with no peer around them. */
public final class Worlds {
    private Worlds() {}

    public static <G extends Game> World<G> create(Rules rules, GameFactory<G> factory, Actions actions) {
        return new World<>(Setup.of(rules, 1), factory, actions, World.Observer.NONE, null);
    }
}
