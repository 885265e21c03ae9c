package dev.lightcone.internal.world;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Setup;
import java.util.Arrays;
import java.util.HexFormat;

/** Shorthands for tests. */
public final class Worlds {
    private Worlds() {}

    public static <G extends Game> World<G> create(Setup setup, GameFactory<G> factory, Actions actions) {
        return new World<>(setup, factory, actions, World.Observer.NONE, null);
    }

    /** Returns a world that has played so many ticks, one after the other. */
    public static <G extends Game> World<G> played(Setup setup, GameFactory<G> factory, Actions actions, long ticks) {
        World<G> world = create(setup, factory, actions);
        world.advance(ticks - 1);
        return world;
    }

    public static Checkpoint checkpoint(World<?> world) {
        Checkpoint checkpoint = new Checkpoint();
        checkpoint.capture(world);
        return checkpoint;
    }

    public static byte[] state(World<?> world) {
        Checkpoint checkpoint = checkpoint(world);
        return Arrays.copyOf(checkpoint.array(), checkpoint.length());
    }

    public static String hash(World<?> world) {
        return HexFormat.of().formatHex(checkpoint(world).hash());
    }
}
