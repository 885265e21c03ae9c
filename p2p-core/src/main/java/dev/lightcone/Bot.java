package dev.lightcone;

/**
 * Plays a seat through the same calls as a person: it reads {@link Match#predicted()}, and gives input and
 * commands.
 *
 * @param <G> the game
 */
@FunctionalInterface
public interface Bot<G extends Game> {
    /** Called on the polling thread before each poll, while the match is playing. It must not poll or close. */
    void play(Match<G> match);
}
