package dev.lightcone.internal.simulation.oracle;

/** An effect, and the tick that emitted it. */
public record Emission(long tick, Object effect) {}
