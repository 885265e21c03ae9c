package dev.lightcone.dishonest;

import dev.lightcone.Game;
import dev.lightcone.Match;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.internal.simulation.Program;
import dev.lightcone.internal.simulation.faults.Cheat;
import dev.lightcone.internal.simulation.faults.Scenario;
import dev.lightcone.internal.simulation.faults.Trial;
import dev.lightcone.samples.misbehave.Accomplice;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/**
 * The fault simulation with one cheater. The seeds take the kinds of cheater in turn, on a bad network and then in a
 * storm, with 2 to 8 seats. The arguments are the first seed, how many, and on how many threads; one seed alone prints
 * its trace.
 */
public final class DishonestSeeds {
    private static final List<Dishonesty> KINDS = List.of(Dishonesty.values());

    private DishonestSeeds() {}

    public static void main(String[] arguments) throws InterruptedException {
        long first = Long.parseLong(arguments[0]);
        long count = arguments.length > 1 ? Long.parseLong(arguments[1]) : 1;
        int threads = arguments.length > 2 ? Integer.parseInt(arguments[2]) : 1;
        Map<String, Long> paths = Collections.synchronizedMap(new TreeMap<>());
        AtomicLong failures = new AtomicLong();
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        LongStream.range(first, first + count)
                .forEach(seed -> pool.execute(() -> {
                    Trial trial = trial(seed, count == 1 ? System.out::println : line -> {});
                    try {
                        trial.run();
                    } catch (AssertionError | RuntimeException | LinkageError | VirtualMachineError e) {
                        failures.incrementAndGet();
                        System.out.println(describe(seed, trial, e));
                        if (count == 1) {
                            e.printStackTrace(System.out);
                        }
                    }
                    trial.paths().forEach((path, times) -> paths.merge(path, times, Long::sum));
                }));
        pool.shutdown();
        pool.awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS);
        paths.forEach((path, times) -> System.out.printf(Locale.ROOT, "%9d  %s%n", times, path));
        System.out.println(failures + " of " + count + " seeds failed");
        System.exit(failures.get() == 0 ? 0 : 1);
    }

    static Dishonesty kind(long seed) {
        return KINDS.get(Math.floorMod(seed, KINDS.size()));
    }

    static Trial trial(long seed, Consumer<String> trace) {
        return trial(seed, true, trace);
    }

    static Trial trial(long seed, boolean mayPredict, Consumer<String> trace) {
        Dice dice = new Dice(~seed);
        Cheat cheat = new Cheat() {
            @Override
            public <G extends Game> Match<G> start(Program<G> honest, Environment environment, boolean isHost) {
                return Accomplice.start(
                        kind(seed).trick(dice.fork()), environment, lying -> honest.start(lying, isHost));
            }
        };
        Scenario.Plot plot = seed / KINDS.size() % 2 == 0 ? Scenario.Plot.BAD_NETWORK : Scenario.Plot.STORM;
        return new Trial(seed, 0, plot, cheat, mayPredict, trace);
    }

    static String describe(long seed, Trial trial, Throwable failure) {
        return "seed " + seed + ", " + kind(seed) + ", " + trial.scenario().plot() + ", "
                + trial.scenario().players() + " seats: " + failure + "\n  For its trace, run "
                + DishonestSeeds.class.getName() + " " + seed;
    }
}
