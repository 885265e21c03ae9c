package dev.lightcone.samples.arena;

import dev.lightcone.Profile;
import dev.lightcone.samples.ProfileData;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A square around the origin, in tenths of a pixel: a grid of homes, one per seat, around an open middle. */
public final class ArenaMap {
    /** Leaves five seconds' walk between two homes' spheres, which is more than the horizon. */
    static final int HOME_SPACING = 16_000;

    private static final int CROWD_SPACING = 3_000;
    private static final ByteBuffer IN_THE_MIDDLE =
            ByteBuffer.wrap(new byte[] {1}).asReadOnlyBuffer();

    record Place(int x, int y) {}

    /** The highest coordinate. */
    final int edge;

    /** The grid's points, the innermost first. */
    private final List<Place> grid = new ArrayList<>();

    ArenaMap(int seats) {
        int rings = 1;
        while ((2 * rings + 1) * (2 * rings + 1) <= seats) {
            rings++;
        }
        for (int row = -rings; row <= rings; row++) {
            for (int column = -rings; column <= rings; column++) {
                grid.add(new Place(column, row));
            }
        }
        grid.sort(Comparator.comparingInt((Place point) -> point.x * point.x + point.y * point.y)
                .thenComparingInt(point -> Math.abs(point.y)));
        edge = rings * HOME_SPACING + HOME_SPACING / 2;
    }

    /** Returns the profile of a player who chooses to start among the others, instead of alone at home. */
    public static Profile startingInTheMiddle(Profile profile) {
        return profile.withData(IN_THE_MIDDLE.duplicate());
    }

    Place start(int seat, Profile profile) {
        return ProfileData.startsWith(profile, IN_THE_MIDDLE) ? scaled(seat, CROWD_SPACING) : home(seat);
    }

    Place home(int seat) {
        return scaled(seat + 1, HOME_SPACING);
    }

    int clamp(int coordinate) {
        return Math.max(-edge, Math.min(edge, coordinate));
    }

    private Place scaled(int index, int spacing) {
        return new Place(grid.get(index).x * spacing, grid.get(index).y * spacing);
    }
}
