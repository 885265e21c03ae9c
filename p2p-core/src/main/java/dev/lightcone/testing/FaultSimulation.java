package dev.lightcone.testing;

import dev.lightcone.internal.Check;
import dev.lightcone.internal.JvmFlag;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.simulation.faults.SeededMatch;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The library's own test of its protocol: one seed draws a match, a network and faults; the run checks the invariants
 * throughout, then heals the faults and demands that the peers converge. To test your own game, use
 * {@link SimulatedNetwork}.
 *
 * <p>Immutable, and runs on the calling thread. What a seed draws may change from one release to the next.
 */
public final class FaultSimulation {
    private final long seed;
    private final int seats;
    private final Consumer<String> trace;

    private FaultSimulation(long seed, int seats, Consumer<String> trace) {
        this.seed = seed;
        this.seats = seats;
        this.trace = trace;
    }

    /** Returns the simulation of this seed, which also draws from 2 to 8 seats. */
    public static FaultSimulation ofSeed(long seed) {
        JvmFlag.require();
        return new FaultSimulation(seed, 0, line -> {});
    }

    /** Returns a copy with this many seats, from 2 to 64. */
    public FaultSimulation withSeats(int seats) {
        return new FaultSimulation(seed, Check.range("seats", seats, 2, Limits.SEATS), trace);
    }

    /** Returns a copy that reports each fault and each peer's events, as lines that start with the virtual time. */
    public FaultSimulation withTrace(Consumer<String> lines) {
        return new FaultSimulation(seed, seats, lines);
    }

    /** Plays the match; every fifth seed then plays another, before a referee or spectators. A broken invariant is in the result, and isn't thrown. */
    public Result run() {
        List<SeededMatch> matches = SeededMatch.of(seed, seats, trace);
        String failure = null;
        try {
            matches.forEach(SeededMatch::run);
        } catch (AssertionError | RuntimeException e) {
            failure = "seed " + seed + ": " + describe(e) + "\nReplay it with: ./lightcone simulate --seed " + seed
                    + (seats == 0 ? "" : " --seats " + seats) + " --trace";
        }
        Map<String, Long> paths = new TreeMap<>();
        matches.forEach(match -> match.paths().forEach((path, times) -> paths.merge(path, times, Long::sum)));
        String drawn = matches.stream().map(SeededMatch::description).collect(Collectors.joining("; then "));
        return new Result(drawn, failure, paths);
    }

    private static String describe(Throwable failure) {
        if (failure instanceof AssertionError && failure.getCause() == null) {
            return String.valueOf(failure.getMessage());
        }
        StringWriter text = new StringWriter();
        failure.printStackTrace(new PrintWriter(text));
        return text.toString().strip();
    }

    /** How one seed's match went. Immutable. */
    public static final class Result {
        private final String scenario;
        private final @Nullable String failure;
        private final Map<String, Long> paths;

        private Result(String scenario, @Nullable String failure, Map<String, Long> paths) {
            this.scenario = scenario;
            this.failure = failure;
            this.paths = Collections.unmodifiableMap(paths);
        }

        /** Returns one line that says what the seed drew. */
        public String scenario() {
            return scenario;
        }

        /** Returns what went wrong and the command that replays it, or nothing if every check held. */
        public Optional<String> failure() {
            return Optional.ofNullable(failure);
        }

        /** Returns how often each fault struck and each rare path was reached. The names are for people to read. */
        public Map<String, Long> paths() {
            return paths;
        }
    }
}
