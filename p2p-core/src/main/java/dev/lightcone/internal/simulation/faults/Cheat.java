package dev.lightcone.internal.simulation.faults;

import dev.lightcone.Game;
import dev.lightcone.Match;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.simulation.Program;

/** Makes one peer of a trial dishonest. The cheats themselves stay out of the published modules. */
public interface Cheat {
    /** Starts the honest program in an environment that lies for it. */
    <G extends Game> Match<G> start(Program<G> honest, Environment environment, boolean isHost);
}
