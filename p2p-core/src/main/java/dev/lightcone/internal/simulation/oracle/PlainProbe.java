package dev.lightcone.internal.simulation.oracle;

import dev.lightcone.Setup;
import dev.lightcone.Turn;

/** The probe for classic lockstep. */
final class PlainProbe extends FixedProbe {
    PlainProbe(Setup setup, Terrain terrain, Ledger ledger) {
        super(setup, terrain, ledger);
    }

    @Override
    public void step(Turn turn) {
        remember(turn);
        for (int seat = 0; seat < seats; seat++) {
            if (ProbeCommand.isGiven(ProbeCommand.Kind.END, turn, seat)) {
                turn.end(Mix.bytes(memories[seat]));
                return;
            }
        }
    }
}
