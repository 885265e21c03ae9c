package dev.lightcone.samples.archers;

import dev.lightcone.math.Fixed;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A block of ranks and files, twice as wide as it is deep. */
final class Formation {
    private static final int SPACING = 8;

    private final Spot centre;
    private final long facing;
    private final int size;
    private final int files;

    Formation(Spot centre, long facing, int size) {
        this.centre = centre;
        this.size = size;
        this.facing = facing;
        files = Math.max(1, Fixed.floor(Fixed.sqrt(Fixed.of(2 * size))));
    }

    /** Returns a place in the block, counting rank by rank from the front. A short last rank is centred. */
    Spot place(int index) {
        int ranks = (size + files - 1) / files;
        int rank = index / files;
        int width = Math.min(files, size - rank * files);
        Spot offset = Spot.of(SPACING * (ranks - 1 - 2 * rank) / 2, SPACING * (2 * (index % files) - width + 1) / 2);
        return Field.clamp(centre.plus(offset.rotate(facing)));
    }

    /** Gives each archer the place that matches where it stands in the group, so that few paths cross. */
    void march(List<Archer> group) {
        Spot forward = Spot.polar(1, facing);
        Spot sideways = new Spot(-forward.y(), forward.x());
        // List.sort is stable, so ties fall the same way on every peer.
        List<Archer> ranked = new ArrayList<>(group);
        ranked.sort(Comparator.comparingLong(archer -> -archer.place.dot(forward)));
        for (int first = 0; first < size; first += files) {
            ranked.subList(first, Math.min(size, first + files))
                    .sort(Comparator.comparingLong(archer -> archer.place.dot(sideways)));
        }
        for (int index = 0; index < size; index++) {
            ranked.get(index).sendTo(place(index));
        }
    }
}
