package dev.lightcone.benchmarks.scenario;

import static dev.lightcone.benchmarks.scenario.Figures.mean;

import java.util.List;
import java.util.Locale;

/**
 * How quickly a seat's presses reached its screen, and at what cost.
 *
 * @param meanFrames from a press to the first frame that shows it; 1 is the next frame
 * @param frozenPercent the share of frames that showed no later tick than the one before
 * @param steps per tick, confirmed and predicted
 * @param copies per tick
 */
record Feel(
        double meanFrames,
        double oneFramePercent,
        double twoFramesPercent,
        double frozenPercent,
        double stalledPercent,
        double correctionTicks,
        double steps,
        double copies) {
    /** Sums up seats that played equally long. */
    static Feel of(List<Feel> seats) {
        return new Feel(
                mean(seats, Feel::meanFrames),
                mean(seats, Feel::oneFramePercent),
                mean(seats, Feel::twoFramesPercent),
                mean(seats, Feel::frozenPercent),
                mean(seats, Feel::stalledPercent),
                mean(seats, Feel::correctionTicks),
                mean(seats, Feel::steps),
                mean(seats, Feel::copies));
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%5.2f frames (one: %5.1f %%, two: %5.1f %%), frozen %.2f %%, stalled %.3f %%,"
                        + " corrections of %4.1f ticks, %.2f steps, %.3f copies",
                meanFrames,
                oneFramePercent,
                twoFramesPercent,
                frozenPercent,
                stalledPercent,
                correctionTicks,
                steps,
                copies);
    }
}
