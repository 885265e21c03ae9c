package dev.lightcone;

import dev.lightcone.math.RandomStream;
import java.nio.ByteBuffer;

/**
 * One tick of a spatial game's global state.
 *
 * <p>It and all that it hands out are valid until {@link SpatialGame#stepWorld} returns.
 * Only the library implements this interface, so it may gain methods.
 */
public interface WorldTurn {
    /** Returns the tick whose islands have all been stepped. */
    long tick();

    /** Returns how many messages this tick's islands announced. They are ordered by actor, then by call. */
    int announcementCount();

    /** Returns the actor that made an announcement. */
    int announcer(int index);

    /** Returns a message sent by {@link Turn#announce}. */
    ByteBuffer announcement(int index);

    /** Sends up to 1,024 bytes to every island, which receives them exactly one horizon later. */
    void broadcast(ByteBuffer message);

    /** Returns the world's random numbers for this tick. */
    RandomStream random();

    /** Hands a side effect to {@link MatchListener#onEffect}, at most once. */
    void emit(Object effect);

    /** Ends the match after this tick, with a result of up to 1,024 bytes for {@link Outcome#result()}. */
    void end(ByteBuffer result);
}
