package dev.lightcone.samples.window;

import dev.lightcone.Game;
import dev.lightcone.Match;
import dev.lightcone.Setup;
import java.awt.Graphics2D;

/**
 * A game's part of the window: {@link #WIDTH} by {@link #HEIGHT} units, scaled to fit. The window draws the lobby, the
 * events, the outcome and a status bar below the view. Everything is called on the polling thread.
 *
 * @param <G> the game
 */
public interface View<G extends Game> {
    int WIDTH = 1024;
    int HEIGHT = 600;

    /** Turns keys and mouse into input and commands: once a frame while playing, unless a bot holds the seat or there is none. */
    void control(Match<G> match, Controls controls);

    /** Reads the keys that change only the picture: once a frame while playing, whoever holds the seat. */
    default void adjust(Controls controls) {}

    /** Draws a frame of a match that is being played or has finished, for its {@link Match#viewpoint()}. */
    void draw(Graphics2D g, Match<G> match);

    /** Draws a frame of a replay, whose game stands at the start of {@code tick}. The tick may jump either way. */
    void drawReplay(Graphics2D g, Setup setup, G game, long tick, Controls controls);

    /** Receives what a step emitted, as early as it is known. In a replay that is just before {@link #onEffect}. */
    default void onPredictedEffect(long tick, Object effect) {}

    /** Receives a predicted effect that didn't happen. */
    default void onCancelledEffect(long tick, Object effect) {}

    /** Receives what a confirmed step emitted. */
    default void onEffect(long tick, Object effect) {}

    /** Returns the controls in one short line. */
    String help();
}
