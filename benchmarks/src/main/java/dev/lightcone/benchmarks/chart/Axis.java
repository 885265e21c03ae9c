package dev.lightcone.benchmarks.chart;

import java.math.BigDecimal;

/** A scale from 0 to a round number, in round steps. */
record Axis(BigDecimal step, int steps) {
    private static final int MOST_STEPS = 7;

    static Axis covering(double highest) {
        for (int exponent = -3; ; exponent++) {
            for (int digit : new int[] {1, 2, 5}) {
                BigDecimal step = BigDecimal.valueOf(digit, -exponent);
                double steps = Math.ceil(highest / step.doubleValue());
                if (steps <= MOST_STEPS) {
                    return new Axis(step, Math.max(1, (int) steps));
                }
            }
        }
    }

    /** Returns how far along the axis a value lies, from 0 to 1. */
    double share(double value) {
        return value / (step.doubleValue() * steps);
    }

    String label(int mark) {
        return step.multiply(BigDecimal.valueOf(mark)).stripTrailingZeros().toPlainString();
    }
}
