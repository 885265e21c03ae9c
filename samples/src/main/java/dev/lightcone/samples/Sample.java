package dev.lightcone.samples;

import dev.lightcone.Bot;
import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Rules;
import dev.lightcone.samples.window.View;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * A game that the command line can host, join and replay. Everything is called on the polling thread.
 *
 * @param <G> the game
 */
public interface Sample<G extends Game> extends GameFactory<G> {
    /** Returns the value of {@code --game}. */
    String name();

    /** Returns the rules before the command line changes seats, length, prediction or timeouts. */
    Rules rules();

    /** Returns the most seats that the game can have. */
    default int mostSeats() {
        return 64;
    }

    /** Returns the host's settings under which nobody runs free, or nothing if nobody does as it is. */
    default Optional<ByteBuffer> plainLockstep() {
        return Optional.empty();
    }

    /** Returns a new bot for one seat. It is called about every millisecond. */
    Bot<G> bot(BotStyle style);

    /** Returns the score in one line, for the end of a match or a replay. */
    String summary(G game);

    /** Returns a new view for a window, or nothing if the game has none. Not called where there is no display. */
    default Optional<View<G>> view() {
        return Optional.empty();
    }

    /** Returns a person who plays in the terminal, if the game is played there. It must never block. */
    default Optional<Bot<G>> terminalPlayer(InputStream in, PrintStream out) {
        return Optional.empty();
    }
}
