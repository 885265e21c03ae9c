package dev.lightcone.internal.simulation.oracle;

import dev.lightcone.Setup;
import dev.lightcone.Turn;

/** The probe for classic lockstep. */
final class PlainProbe extends ProbeGame {
    PlainProbe(Setup setup, Terrain terrain, Ledger ledger) {
        super(setup, terrain, ledger);
    }

    @Override
    public void step(Turn turn) {
        remember(turn);
        for (int seat = 0; seat < seats; seat++) {
            if (orders(ProbeCommand.Kind.END, turn, seat)) {
                turn.end(message(memories[seat]));
                return;
            }
        }
    }
}
