package dev.lightcone.internal.simulation.faults;

/** What a trial's links run between: a player, a spectator or the referee. */
interface Machine {
    int address();

    boolean isRunning();
}
