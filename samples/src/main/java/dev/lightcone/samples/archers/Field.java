package dev.lightcone.samples.archers;

import dev.lightcone.math.Fixed;
import dev.lightcone.math.RandomStream;
import java.util.ArrayList;
import java.util.List;

/** The ground, in paces: a hill to hold, camps around it, and woods that the match's seed places. */
final class Field {
    static final int WIDTH = 1024;
    static final int HEIGHT = 534;
    static final Spot HILL = Spot.of(WIDTH / 2, HEIGHT / 2);
    static final int HILL_RADIUS = 80;
    static final int WOOD_RADIUS = 42;
    private static final int EDGE = 6;

    final List<Spot> woods = new ArrayList<>();

    Field(long seed) {
        RandomStream random = new RandomStream(seed);
        for (int pair = 0; pair < 3; pair++) {
            Spot offset = Spot.polar(150 + random.nextInt(70), angle(4 * pair + random.nextInt(3), 24));
            // In opposite pairs, so that neither side is favoured.
            woods.add(HILL.plus(offset));
            woods.add(HILL.minus(offset));
        }
    }

    boolean isWooded(Spot place) {
        return woods.stream().anyMatch(wood -> place.isWithin(wood, WOOD_RADIUS));
    }

    static Spot camp(int seat, int seats) {
        long angle = angle(seat, seats);
        return HILL.minus(new Spot(400 * Fixed.cos(angle), 170 * Fixed.sin(angle)));
    }

    static Spot clamp(Spot place) {
        return new Spot(
                Math.max(Fixed.of(EDGE), Math.min(Fixed.of(WIDTH - EDGE), place.x())),
                Math.max(Fixed.of(EDGE), Math.min(Fixed.of(HEIGHT - EDGE), place.y())));
    }

    /** Returns so many parts of a full turn, in radians. */
    static long angle(int parts, int whole) {
        return 2 * Fixed.PI * parts / whole;
    }
}
