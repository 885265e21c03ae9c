package dev.lightcone.benchmarks;

import java.io.PrintStream;
import java.util.Collection;
import java.util.Locale;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;

/** One line per benchmark with its time and its allocation, which JMH's own table spreads over five. */
final class Summary {
    private Summary() {}

    static void print(Collection<RunResult> results, PrintStream out) {
        out.printf("%n%-52s %12s %12s %-6s %12s%n", "Benchmark", "median", "least", "", "allocated");
        for (RunResult result : results) {
            Result<?> time = result.getPrimaryResult();
            Result<?> bytes = result.getSecondaryResults().get("gc.alloc.rate.norm");
            out.printf(
                    Locale.ROOT,
                    "%-52s %12.1f %12.1f %-6s %10.1f B%n",
                    name(result.getParams()),
                    time.getStatistics().getPercentile(50),
                    time.getStatistics().getMin(),
                    time.getScoreUnit(),
                    bytes == null ? Double.NaN : bytes.getStatistics().getPercentile(50));
        }
    }

    private static String name(BenchmarkParams params) {
        String method = params.getBenchmark().replaceFirst(".*\\.(\\w+)Benchmark\\.", "$1.");
        return params.getParamsKeys().stream()
                .map(params::getParam)
                .reduce(method, (name, value) -> name + " " + value);
    }
}
