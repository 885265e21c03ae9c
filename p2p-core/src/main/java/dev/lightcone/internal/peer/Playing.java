package dev.lightcone.internal.peer;

import dev.lightcone.Match;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;

/** What a player does in a running match, as {@link Match} documents it. The defaults are a spectator's. */
interface Playing {
    /** Called before the first of some commands is queued. */
    default void onCommand() {}

    /** Adds copies of the commands that are bound, and that the game has yet to run at this tick. */
    default void listCommands(long predictedTick, List<ByteBuffer> out) {}

    default boolean isThinking() {
        return false;
    }

    /** Called only while the player is thinking, like {@link #endTurn}. */
    default Duration thinkTimeLeft() {
        return Duration.ZERO;
    }

    default void endTurn() {}

    default boolean pause(Duration duration) {
        return false;
    }

    default void resume() {}

    boolean isPaused();

    /** Asks that a seat be taken from its owner, and returns whether this player has a say. */
    default boolean move(int seat, boolean bans) {
        return false;
    }
}
