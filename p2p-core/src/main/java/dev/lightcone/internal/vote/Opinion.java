package dev.lightcone.internal.vote;

import org.jspecify.annotations.Nullable;

/**
 * What one voter wants and would accept. The vote asks again at each poll, so any answer may change.
 *
 * @param <V> the values
 */
public interface Opinion<V> {
    /** What a voter makes of a fresh proposal. */
    enum Ruling {
        RIGHT,
        /** It may yet turn out right. */
        UNPROVEN,
        WRONG
    }

    /** Returns whether this voter wants a decision. */
    boolean wantsDecision();

    /** Returns what to propose, or null if that is still being prepared. */
    @Nullable
    V wish();

    /** Judges a proposal; {@code haveAllLed} says that every voter has had its chance to propose something better. */
    Ruling judge(V value, boolean haveAllLed);

    /** Returns whether there is no point in waiting for this voter to lead. */
    boolean suspects(int voter);
}
