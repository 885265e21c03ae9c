package dev.lightcone.benchmarks.scenario;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/**
 * What a seat's player felt, from the first tick of a match to the last.
 *
 * @param meanDelay the input delay, in ticks
 * @param highestDelay the same at its worst
 * @param undelayedPercent the share of the time with no input delay
 * @param stalledPercent the share of the time in which a due tick waited for the network
 */
record Figures(double meanDelay, int highestDelay, double undelayedPercent, double stalledPercent) {
    /** Sums up seats that played equally long. */
    static Figures of(List<Figures> seats) {
        return new Figures(
                mean(seats, Figures::meanDelay),
                seats.stream().mapToInt(Figures::highestDelay).max().orElseThrow(),
                mean(seats, Figures::undelayedPercent),
                mean(seats, Figures::stalledPercent));
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "delay %5.2f ticks (highest %2d, none for %5.1f %%), stalled %.3f %%",
                meanDelay,
                highestDelay,
                undelayedPercent,
                stalledPercent);
    }

    static <F> double mean(List<F> seats, ToDoubleFunction<F> figure) {
        return seats.stream().mapToDouble(figure).average().orElseThrow();
    }
}
