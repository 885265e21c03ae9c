package dev.lightcone.internal.simulation.faults;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One of the matches that a seed draws. */
public interface SeededMatch {
    /** Returns a seed's matches, with 0 seats for 2 to 8. The first is in a mesh that nobody watches. */
    static List<SeededMatch> of(long seed, int seats, Consumer<String> lines) {
        return Stream.concat(Stream.of(new Trial(seed, seats, null, null, lines)), second(seed, seats, lines).stream())
                .toList();
    }

    /** Returns a match before a referee if the seed ends in 0, and one in a mesh with spectators if it ends in 5. */
    static Optional<SeededMatch> second(long seed, int seats, Consumer<String> lines) {
        if (seed % 5 != 0) {
            return Optional.empty();
        }
        return Optional.of(seed % 10 == 0 ? new RefereedTrial(seed, seats, lines) : Trial.watched(seed, seats, lines));
    }

    /** Returns one line that says what was drawn. */
    String description();

    /** Returns how often each fault struck, and each rare path of the protocol was reached. */
    Map<String, Long> paths();

    /** Runs once. Throws an {@link AssertionError} for a broken invariant, or whatever a peer threw. */
    void run();
}
