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
     * Receives what a step passed to {@link Turn#emit}: at most once, and not while catching up after a restore. If a
     * lost split takes the match back by over two seconds, those ticks are played anew, and their effects heard.
     */
    default void onEffect(long tick, Object effect) {}
}
