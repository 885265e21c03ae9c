package dev.lightcone.benchmarks;

import java.io.PrintStream;
import java.util.Collection;
import java.util.Locale;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.util.Statistics;

/** One line per benchmark with its time and its allocation, which JMH's own table spreads over five. */
final class Summary {
    private Summary() {}

    static void print(Collection<RunResult> results, PrintStream out) {
        out.printf("%n%-36s %12s %-5s %12s%n", "Benchmark", "median", "", "allocated");
        for (RunResult result : results) {
            Result<?> time = result.getPrimaryResult();
            Result<?> bytes = result.getSecondaryResults().get("gc.alloc.rate.norm");
            out.printf(
                    Locale.ROOT,
                    "%-36s %12.1f %-5s %10.1f B   %s%n",
                    name(result.getParams()),
                    time.getStatistics().getPercentile(50),
                    time.getScoreUnit(),
                    bytes == null ? Double.NaN : bytes.getStatistics().getPercentile(50),
                    spread(result.getParams().getMode(), time.getStatistics()));
        }
    }

    private static String name(BenchmarkParams params) {
        String method = params.getBenchmark().replaceFirst(".*\\.(\\w+)Benchmark\\.", "$1.");
        return params.getParamsKeys().stream()
                .map(params::getParam)
                .reduce(method, (name, value) -> name + " " + value);
    }

    private static String spread(Mode mode, Statistics times) {
        return mode == Mode.SampleTime
                ? String.format(
                        Locale.ROOT, "mean %.1f, 99th percentile %.1f", times.getMean(), times.getPercentile(99))
                : String.format(Locale.ROOT, "iterations from %.1f to %.1f", times.getMin(), times.getMax());
    }
}
