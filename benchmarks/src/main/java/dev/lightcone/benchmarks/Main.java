package dev.lightcone.benchmarks;

import dev.lightcone.benchmarks.referee.CapacityRun;
import dev.lightcone.benchmarks.scenario.ScenarioRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs the JMH suites with the allocation profiler, or the run that the first word names. */
public final class Main {
    private static final int BAD_USAGE = 2;
    private static final String USAGE = """
            usage: java -jar benchmarks.jar [REGEX...] [JMH's options]   the JMH suites; -l lists them
                   java -jar benchmarks.jar scenarios [NAME...]          matches in virtual time; draws docs/images
                   java -jar benchmarks.jar referee [MATCHES...]         one referee under load, on loopback
                   java -jar benchmarks.jar hitch                        the slowest poll with a 5 MB state
            """;

    private Main() {}

    public static void main(String[] args) throws IOException, RunnerException, InterruptedException {
        List<String> rest = Stream.of(args).skip(1).toList();
        System.exit(
                switch (args.length == 0 ? "" : args[0]) {
                    case "scenarios" -> playScenarios(rest);
                    case "referee" -> loadReferee(rest);
                    case "hitch" -> timeHitches();
                    default -> runSuites(args);
                });
    }

    private static int loadReferee(List<String> sizes) throws IOException, InterruptedException {
        if (!sizes.stream().allMatch(size -> size.matches("[1-9][0-9]{0,3}"))) {
            return refuse("a number of matches must be from 1 to 9999");
        }
        CapacityRun.print(
                sizes.isEmpty()
                        ? List.of(200)
                        : sizes.stream().map(Integer::valueOf).toList(),
                System.out);
        return 0;
    }

    private static int timeHitches() {
        HitchRun.print(System.out);
        return 0;
    }

    private static int playScenarios(List<String> names) {
        ScenarioRun run = new ScenarioRun(System.out, Path.of("docs", "images"));
        if (!run.names().containsAll(names)) {
            return refuse("the scenarios are " + String.join(", ", run.names()));
        }
        (names.isEmpty() ? run.names() : names).forEach(run::play);
        return 0;
    }

    private static int runSuites(String[] args) throws IOException, RunnerException {
        try {
            CommandLineOptions given = new CommandLineOptions(args);
            Runner runner = new Runner(new OptionsBuilder()
                    .parent(given)
                    .addProfiler(GCProfiler.class)
                    .shouldFailOnError(true)
                    .build());
            if (given.shouldHelp()) {
                System.out.println(USAGE);
                given.showHelp();
            } else if (given.shouldList()) {
                runner.list();
            } else {
                Summary.print(runner.run(), System.out);
            }
            return 0;
        } catch (CommandLineOptionException e) {
            return refuse(String.valueOf(e.getMessage()));
        } catch (NoBenchmarksException e) {
            return refuse("no benchmark matches");
        }
    }

    private static int refuse(String reason) {
        System.err.print(reason + "\n" + USAGE);
        return BAD_USAGE;
    }
}
