package dev.lightcone;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * A deterministic simulation. Every peer runs its own copy and steps it over the same actions.
 *
 * <p>A plain game plays in classic lockstep, with one actor per seat. Implement {@link SpatialGame} to let distant
 * players run free. The library calls every method on the thread that polls the match, and whatever it passes in is
 * valid only during the call.
 */
public interface Game {
    /**
     * Advances the turn's actors by one tick. The result may depend only on the game's state and the turn. An
     * exception ends the match as {@link Outcome.Kind#GAME_FAULT}.
     */
    void step(Turn turn);

    /** Writes everything that a later step depends on. Equal states must write equal bytes. */
    void save(DataOutput out) throws IOException;

    /** Replaces the whole state with what {@link #save} wrote, here or on another peer, which may be a cheater. */
    void load(DataInput in) throws IOException;

    /**
     * Returns the state as lines of {@code name=value}, so that a desync report can name the fields that differ. The
     * default is empty, which leaves the report with byte offsets.
     */
    default String dump() {
        return "";
    }
}
