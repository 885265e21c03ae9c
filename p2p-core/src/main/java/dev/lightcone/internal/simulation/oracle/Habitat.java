package dev.lightcone.internal.simulation.oracle;

import dev.lightcone.Setup;
import dev.lightcone.actor.Kind;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the creatures of one {@link SquadProbe} share. No step leaves anything here for a later one. */
final class Habitat {
    private static final int UNITS_PER_SECOND = 200;

    final int seats;
    final int side;
    final int tickRate;
    final int horizonTicks;
    final int steadySpeed;
    final int burstSpeed;
    final int maxFuel;
    final Witness witness;

    @Nullable
    SquadProbe game;
    /** A hash of the island that is being stepped. */
    long island;

    Habitat(Setup setup, int side, Witness witness) {
        this.side = side;
        this.witness = witness;
        seats = setup.seats();
        tickRate = setup.rules().tickRate();
        horizonTicks = setup.rules().horizonTicks();
        steadySpeed = Math.max(1, UNITS_PER_SECOND / tickRate);
        burstSpeed = 6 * steadySpeed;
        maxFuel = 2 * UNITS_PER_SECOND;
    }

    <A extends Creature> Kind<A> kind(int poolSize, Function<Habitat, A> factory) {
        return Kind.of(poolSize, () -> factory.apply(this))
                .withSpeed(steadySpeed)
                .withBurst(burstSpeed, maxFuel);
    }

    SquadProbe game() {
        return Objects.requireNonNull(game);
    }
}
