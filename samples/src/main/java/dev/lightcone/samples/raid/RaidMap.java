package dev.lightcone.samples.raid;

import dev.lightcone.Profile;
import dev.lightcone.samples.ProfileData;
import java.nio.ByteBuffer;

/**
 * A square around the origin, a minute's walk across, with five by five lairs. Each seat has a camp beside one lair of
 * the inner ring and two of the outer, so the armies lie interleaved, and yet too far apart to wait for each other.
 */
final class RaidMap {
    static final int EDGE = 36_000;
    static final int SPACING = 15_000;
    static final int MOST_SEATS = 8;
    static final int LAIRS = 25;
    static final int MIDDLE = 12;

    /** The data of a profile that chooses to start among the others. */
    private static final ByteBuffer IN_THE_MIDDLE =
            ByteBuffer.wrap(new byte[] {1}).asReadOnlyBuffer();

    private static final int MIDDLE_START_DISTANCE = 3_600;
    private static final int CAMP_OFFSET = 1_700;

    /** For each seat, the lairs of its squads, numbered row by row. */
    private static final int[][] CAMPS = {
        {11, 3, 23}, {13, 21, 1}, {7, 19, 15}, {17, 5, 9}, {6, 14, 22}, {18, 10, 2}, {8, 24, 0}, {16, 4, 20}
    };

    private RaidMap() {}

    static int lairX(int lair) {
        return (lair % 5 - 2) * SPACING;
    }

    static int lairY(int lair) {
        return (lair / 5 - 2) * SPACING;
    }

    static Place camp(int seat, int squad) {
        int lair = CAMPS[seat][squad];
        return new Place(lairX(lair) - CAMP_OFFSET, lairY(lair) + CAMP_OFFSET / 2);
    }

    /** Returns where a hero and the first squad start. */
    static Place start(int seat, Profile profile) {
        return ProfileData.startsWith(profile, IN_THE_MIDDLE)
                ? fromTheMiddle(seat, MIDDLE_START_DISTANCE)
                : camp(seat, 0);
    }

    /** Returns the place at about this distance from the middle, on the way to the seat's first camp. */
    static Place fromTheMiddle(int seat, int distance) {
        int dx = lairX(CAMPS[seat][0]) / SPACING;
        int dy = lairY(CAMPS[seat][0]) / SPACING;
        int leg = dx != 0 && dy != 0 ? distance * 5 / 7 : distance;
        return new Place(dx * leg, dy * leg);
    }

    static int clamp(int coordinate) {
        return Math.max(-EDGE, Math.min(EDGE, coordinate));
    }
}
