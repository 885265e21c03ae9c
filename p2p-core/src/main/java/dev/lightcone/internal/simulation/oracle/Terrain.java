package dev.lightcone.internal.simulation.oracle;

import dev.lightcone.Setup;

/**
 * Which probe game is played, and how large.
 *
 * @param side the width of a spatial game's square world, which takes {@code side / 300} seconds to cross; 0 for a
 *     plain game
 * @param ballastBytes state that no step touches, which makes a checkpoint span many packets
 */
public record Terrain(int side, int gameActors, int ballastBytes) {
    public static final Terrain PLAIN = new Terrain(0, 0, 0);

    public boolean isSpatial() {
        return side > 0;
    }

    public ProbeGame create(Setup setup, Ledger ledger) {
        return isSpatial() ? new SpatialProbe(setup, this, ledger) : new PlainProbe(setup, this, ledger);
    }

    @Override
    public String toString() {
        String game = isSpatial() ? "a world " + side + " wide with " + gameActors + " game actors" : "a plain game";
        return game + (ballastBytes > 0 ? " and " + ballastBytes + " bytes of ballast" : "");
    }
}
