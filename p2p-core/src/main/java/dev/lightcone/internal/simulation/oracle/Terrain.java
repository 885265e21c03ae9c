package dev.lightcone.internal.simulation.oracle;

import dev.lightcone.Setup;

/**
 * Which probe game is played, and how large.
 *
 * @param side the width of a spatial game's square world, which takes {@code side / 300} seconds to cross; 0 for a
 *     plain game
 * @param hasSquads whether actors come and go, and seats command several
 * @param ballastBytes state that no step touches, which makes a checkpoint span many packets
 */
public record Terrain(int side, int gameActors, boolean hasSquads, int ballastBytes) {
    public static final Terrain PLAIN = new Terrain(0, 0, 0);

    public Terrain(int side, int gameActors, int ballastBytes) {
        this(side, gameActors, false, ballastBytes);
    }

    public Terrain withSquads() {
        return new Terrain(side, gameActors, true, ballastBytes);
    }

    public boolean isSpatial() {
        return side > 0;
    }

    public ProbeGame create(Setup setup, Ledger ledger) {
        if (hasSquads) {
            return new SquadProbe(setup, this, ledger);
        }
        return isSpatial() ? new SpatialProbe(setup, this, ledger) : new PlainProbe(setup, this, ledger);
    }

    @Override
    public String toString() {
        String game = isSpatial() ? "a world " + side + " wide with " + gameActors + " game actors" : "a plain game";
        return game
                + (hasSquads ? " and squads" : "")
                + (ballastBytes > 0 ? " and " + ballastBytes + " bytes of ballast" : "");
    }

    byte[] ballast(long seed) {
        byte[] ballast = new byte[ballastBytes];
        for (int i = 0; i < ballast.length; i++) {
            ballast[i] = (byte) Mix.of(seed, i);
        }
        return ballast;
    }
}
