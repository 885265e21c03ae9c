package dev.lightcone;

/**
 * Hears what happens in a match, from inside {@link Match#poll}. It may call any method of the match except
 * {@code poll}, and may keep the events and effects that it receives.
 */
@FunctionalInterface
public interface MatchListener {
    /** Ignores everything. */
    MatchListener NONE = event -> {};

    /** Receives each event once, in order. */
    void onEvent(MatchEvent event);

    /**
     * Receives what a confirmed step passed to {@link Turn#emit}: at most once, and not while catching up after a
     * restore. If a lost split takes the match back by over two seconds, those ticks are played anew, and their effects
     * heard.
     */
    default void onEffect(long tick, Object effect) {}

    /**
     * Receives each effect as early as it is known: when it is first predicted, or else just before {@link #onEffect}.
     * Exactly one call of that or of {@link #onCancelledEffect} follows, with the same tick and an equal effect.
     */
    default void onPredictedEffect(long tick, Object effect) {}

    /**
     * Receives a predicted effect that didn't happen, or not in that tick. Effects are compared by {@code equals}. A
     * poll delivers its cancellations before its other effects.
     */
    default void onCancelledEffect(long tick, Object effect) {}
}
