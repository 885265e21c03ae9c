package dev.lightcone;

/**
 * A game that copies itself faster than {@link #save} and {@link #load} do. With {@linkplain Rules#withPrediction
 * prediction}, each correction makes one copy.
 *
 * @param <G> the game's own class
 */
public interface Copyable<G extends Game> extends Game {
    /**
     * Replaces the whole state with the other instance's, as {@link #load} would. The two must share nothing mutable
     * afterwards, and the other must stay as it is.
     */
    void copyFrom(G other);
}
