package dev.lightcone.samples.cli;

import dev.lightcone.MatchException;
import dev.lightcone.testing.FaultSimulation;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "simulate",
        description = "Play whole matches in one process and in virtual time, under faults drawn from a seed, "
                + "and check the protocol's invariants.",
        footer = {
            "",
            "Examples:",
            "  lightcone simulate --seeds 1000",
            "  lightcone simulate --seed 42 --seats 64 --trace"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the spec.
final class SimulateCommand implements Runnable {
    private static final int MOST_SEEDS_LISTED = 20;

    @Spec
    CommandSpec spec;

    @Option(names = "--seed", paramLabel = "N", description = "The first seed (default: 1).")
    long firstSeed = 1;

    @Option(names = "--seeds", paramLabel = "COUNT", description = "How many seeds to run, on all cores (default: 1).")
    int seeds = 1;

    @Option(names = "--seats", paramLabel = "N", description = "From 2 to 64 (default: each seed draws 2 to 8).")
    @Nullable
    Integer seats;

    @Option(names = "--trace", description = "Print each fault and event as it happens.")
    boolean trace;

    private final Map<String, Long> paths = new TreeMap<>();
    private int finished;
    private int failed;

    @Override
    public void run() {
        BadUsage.requireRange("--seeds", seeds, 1, 1_000_000_000);
        if (seats != null) {
            BadUsage.requireRange("--seats", seats, 2, 64);
        }
        Terminal terminal = new Terminal(spec);
        LongStream offsets = LongStream.range(0, seeds);
        boolean isComplete = (trace ? offsets : offsets.parallel()).allMatch(offset -> {
            note(firstSeed + offset, simulate(firstSeed + offset, terminal), terminal);
            return !Shutdown.isRequested();
        });
        paths.forEach((path, count) -> terminal.say(String.format("%10d  %s", count, path)));
        if (failed > 0) {
            throw new MatchException(
                    failed + " of " + finished + " seeds failed; each failure above says how to rerun it");
        } else if (!isComplete && finished < seeds) {
            throw new MatchException("stopped after " + finished + " of " + seeds + " seeds, none of which failed");
        }
        terminal.say(seeds == 1 ? "the seed passed" : "all " + seeds + " seeds passed");
    }

    private FaultSimulation.Result simulate(long seed, Terminal terminal) {
        FaultSimulation simulation = FaultSimulation.ofSeed(seed);
        if (seats != null) {
            simulation = simulation.withSeats(seats);
        }
        return (trace ? simulation.withTrace(terminal::say) : simulation).run();
    }

    private synchronized void note(long seed, FaultSimulation.Result result, Terminal terminal) {
        finished++;
        result.paths().forEach((path, count) -> paths.merge(path, count, Long::sum));
        if (result.failure().isPresent()) {
            failed++;
            terminal.say("seed " + seed + " failed: " + result.failure().get());
        } else if (seeds <= MOST_SEEDS_LISTED) {
            terminal.say("seed " + seed + ": " + result.scenario());
        } else if (finished % (seeds / MOST_SEEDS_LISTED) == 0) {
            terminal.say(finished + " of " + seeds + " seeds run, " + failed + " failed");
        }
    }
}
