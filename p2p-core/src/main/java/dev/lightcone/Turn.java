package dev.lightcone;

import dev.lightcone.math.RandomStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One tick of one island: the actors to step, and what their players did. A plain game has one island, of all seats.
 *
 * <p>A turn and all that it hands out are valid until {@link Game#step} returns, and no longer. Naming an actor
 * outside the island throws {@link IllegalArgumentException}. Only the library implements this interface, so it may
 * gain methods.
 */
public interface Turn {
    /** Whether a player acts for an actor in a tick, and if not, why. */
    enum Presence {
        /** No player has acted for the seat yet, or the game runs the actor. */
        FREE,
        PRESENT,
        /** The player was late, cut off or restarting, and may return. */
        ABSENT,
        /** The player said goodbye, and may return all the same. */
        LEFT,
        /** The player cheated or reached {@link Rules#removalLimit()}, and can't return. */
        EVICTED
    }

    /** Returns the tick being stepped, from 0. */
    long tick();

    /** Returns how many actors the island has. */
    int size();

    /** Returns the island's actor at {@code index}. Actors come in ascending order. */
    int actor(int index);

    /** Returns whether the island has this actor. */
    boolean contains(int actor);

    /** Returns whether a player acts for this actor in this tick: not for an absent or free seat, or a game actor. */
    boolean isPresent(int actor);

    /** Returns why {@link #isPresent} says what it does. Like the actions, it is the same on every peer. */
    default Presence presence(int actor) {
        return isPresent(actor) ? Presence.PRESENT : Presence.ABSENT;
    }

    /**
     * Returns a seat's profile. A late joiner's replaces {@link Setup#profile} from its first present tick on. An actor
     * that the game runs has a nameless one.
     */
    default Profile profile(int actor) {
        return Profile.named("");
    }

    /** Returns what the player held by {@link Match#input}; empty before the first input, or if not present. */
    ByteBuffer input(int actor);

    /** Returns how many of the player's commands run in this tick. */
    int commandCount(int actor);

    /** Returns one of the player's commands, in the order of {@link Match#submit}. A cheater may send any bytes. */
    ByteBuffer command(int actor, int index);

    /** Returns the actor's random numbers for this tick, which depend on the seed, the actor and the tick alone. */
    RandomStream random(int actor);

    /**
     * Hands a sound or other side effect to {@link MatchListener#onEffect}, at most once. With prediction it should be
     * a value with an {@code equals}, such as a record or an enum constant.
     */
    void emit(Object effect);

    /**
     * Moves the island's other actors to the moment that this actor's player was looking at, until the result is
     * closed, which must happen within the step. A claim older than {@link Rules#rewindLimit()} is clamped.
     *
     * @throws IllegalStateException if the game isn't {@link Rewindable}, or a rewind is open
     */
    Rewind rewind(int actor);

    /**
     * Ends a plain game's match after this tick, with a result of up to 1,024 bytes for {@link Outcome#result()}.
     *
     * @throws IllegalStateException in a spatial game, which ends by {@link WorldTurn#end}
     */
    void end(ByteBuffer result);

    /**
     * Sends up to 1,024 bytes from an actor to this tick's {@link SpatialGame#stepWorld}.
     *
     * @throws IllegalStateException in a plain game
     */
    void announce(int actor, ByteBuffer message);

    /** Returns how many broadcasts arrive in this tick. Every island receives them all. */
    int broadcastCount();

    /** Returns a message that {@link WorldTurn#broadcast} sent one horizon ago. */
    ByteBuffer broadcast(int index);

    /**
     * Books a jump, such as a respawn: one horizon from now, {@code destination} replaces the actor's sphere, and
     * {@link #arrival} tells the step to move the actor there.
     *
     * @throws IllegalStateException in a plain game
     */
    void relocate(int actor, Sphere destination);

    /** Returns the sphere that the actor jumps to at the start of this tick, or null if it doesn't. */
    @Nullable
    Sphere arrival(int actor);
}
