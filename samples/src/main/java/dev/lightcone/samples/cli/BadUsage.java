package dev.lightcone.samples.cli;

import java.math.BigDecimal;
import java.util.function.Function;

/** The command line asks for something that can't be: exit status 2. */
final class BadUsage extends RuntimeException {
    private static final long serialVersionUID = 1;

    BadUsage(String message) {
        super(message);
    }

    /** Applies an option's value, and blames the option if the library refuses it. */
    static <V, T> T apply(String option, Function<V, T> setter, V value) {
        try {
            return setter.apply(value);
        } catch (IllegalArgumentException refusal) {
            throw new BadUsage(option + ": " + refusal.getMessage());
        }
    }

    static void requireRange(String option, double value, long least, long most) {
        if (!(value >= (double) least && value <= (double) most)) {
            String typed = Double.isFinite(value)
                    ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
                    : Double.toString(value);
            throw new BadUsage(option + " must be from " + least + " to " + most + ", but is " + typed);
        }
    }
}
