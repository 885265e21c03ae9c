package dev.lightcone;

import dev.lightcone.internal.pose.Poses;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * One peer's part in a match, from the lobby to the outcome.
 *
 * <pre>{@code
 * while (match.isOpen()) {
 *     match.input(heldKeys);
 *     match.poll(listener);
 *     if (match.isPlaying()) draw(match.predicted());
 * }
 * }</pre>
 *
 * <p>Use a match from one thread: all of its work happens in {@link #poll}. Only the library implements this
 * interface, so it may gain methods.
 *
 * @param <G> the game
 */
public interface Match<G extends Game> extends AutoCloseable {
    /** Where a match stands for this peer. */
    enum Phase {
        /** Looking for the host. */
        CONNECTING,
        /** Waiting in the {@link Lobby} for players to join and be ready. */
        LOBBY,
        /** Drawing the seed, and waiting for everyone to create the game. */
        LOADING,
        /** Fetching a running match's state; there is no game to draw. */
        RESTORING,
        /** Stepping the game. This seat may be absent for a while: see {@link Match#status}. */
        PLAYING,
        /** Over, with an {@link Outcome}. */
        ENDED
    }

    /**
     * Does the work that is due (network, pace, steps) and calls the listener. It never waits for another peer. Call
     * it at least once per frame, and at least five times a second in menus. What the listener throws comes out of it.
     *
     * @return how much work was done; 0 means that the caller may sleep
     * @throws IllegalStateException if called from inside a poll
     */
    int poll(MatchListener listener);

    /**
     * Sets the held input, up to 128 bytes, in any phase. The latest wins, and is repeated in every tick or turn.
     *
     * @throws IllegalArgumentException if it is too long
     */
    void input(ByteBuffer input);

    /**
     * Queues a command of up to 32 KiB. Commands run exactly once and in order, spread over ticks if there are many.
     * The exception: a command bound to a tick from which this seat is then declared absent never runs, and is
     * handed back in a {@link MatchEvent.Reason#COMMAND_LOST} warning.
     *
     * @return false if 256 KiB are already waiting, or the match has ended
     * @throws IllegalArgumentException if it is too long
     */
    boolean submit(ByteBuffer command);

    /**
     * In a turn-based match, binds this player to the input and commands given so far. Ignored unless
     * {@link #isThinking()}.
     */
    void endTurn();

    /** Returns whether a turn-based match is waiting for this player to {@link #endTurn}. */
    boolean isThinking();

    /** Returns what is left of this player's {@link Rules#thinkTime()}; zero unless {@link #isThinking()}. */
    Duration thinkTimeLeft();

    /** Returns copies of this player's commands that {@link #predicted()} hasn't run yet, oldest first. */
    List<ByteBuffer> pendingCommands();

    Phase phase();

    /** Returns whether the match still needs polling. */
    default boolean isOpen() {
        return phase() != Phase.ENDED;
    }

    /** Returns whether there is a {@link #game()} to draw. */
    default boolean isPlaying() {
        return phase() == Phase.PLAYING;
    }

    /**
     * Returns the confirmed game, to read and never to change. Ask again after each poll: a restore replaces the
     * instance. After the match has finished, this is the final state.
     *
     * @throws IllegalStateException before the match has first been playing
     */
    G game();

    /**
     * Returns the game as it should be drawn now, to read and never to change. With {@link Rules#withPrediction} it is
     * ahead of {@link #game()}: it has this player's input, and guesses for the others'. Without, it is the same
     * instance. Ask again after each poll.
     *
     * @throws IllegalStateException before the match has first been playing
     */
    default G predicted() {
        return game();
    }

    /**
     * Returns what the lobby agreed on.
     *
     * @throws IllegalStateException before the seed is drawn
     */
    Setup setup();

    /** Returns this peer's seat, or -1 until it has one. It may still change in the lobby. */
    int seat();

    /**
     * Returns whether this peer only watches. It then has no {@link #seat()}, and all by which a player acts does nothing.
     */
    default boolean isSpectator() {
        return false;
    }

    /** Returns the seat to draw for: a player's own, or the one that a spectator has chosen, which at first is 0. */
    default int viewpoint() {
        return seat();
    }

    /**
     * Lets a spectator see the match as another seat does. A player's viewpoint stays its own.
     *
     * @throws IllegalArgumentException if the match has no such seat
     */
    default void setViewpoint(int seat) {}

    /** Returns the 32 hex digits that name the key of the match's referee; nothing if it has none, or until that is known. */
    default Optional<String> referee() {
        return Optional.empty();
    }

    /** Returns the next tick that this peer's own actor will step; 0 before the match starts. */
    long tick();

    /**
     * Returns the next tick that this peer's own actor will step in {@link #predicted()}. It falls back when the
     * prediction is given up: as this seat becomes absent, as the match ends, or after a fault.
     */
    default long predictedTick() {
        return tick();
    }

    /**
     * Returns the next tick that this peer will step for an actor. Far actors trail {@link #tick()}.
     *
     * @throws IllegalStateException before the match has first been playing
     */
    long frontier(int actor);

    /**
     * Returns the moment at which to draw an actor, in ticks: {@code t} is its state at the start of tick {@code t}.
     * It moves smoothly, even for a far actor that is stepped in batches, and never passes the actor's frontier in
     * {@link #predicted()}, so it falls back when {@link #predictedTick()} does.
     *
     * @throws IllegalStateException before the match has first been playing
     */
    double renderTime(int actor);

    /**
     * Returns where to draw an actor: its pose at its {@link #renderTime}, with corrections smoothed. The pose is that
     * of a {@link Posed} game, or else the x, y and z of a {@link SpatialGame}'s sphere. An actor's poses are kept
     * from the first call for it, so call this in every frame.
     *
     * @param out receives as many of the pose's numbers as it has room for, and is returned
     * @throws IllegalStateException before the match has first been playing, or if the game is of neither kind
     */
    default double[] pose(int actor, double[] out) {
        return Poses.present(predicted(), actor, out);
    }

    /**
     * Returns one word that is all that another player needs to join or rejoin. It may change as players come and go, and
     * is empty while this peer is connecting or offline.
     */
    default Optional<String> invitation() {
        return Optional.empty();
    }

    /** Returns a live view of the lobby, in any phase. */
    Lobby lobby();

    /**
     * Says up to 500 characters, outside the ticks. Every peer gets a {@link MatchEvent.Type#CHAT}, this one too.
     *
     * @return false if no other peer is connected, or this player is past ten lines at once and then one a second
     * @throws IllegalArgumentException if it is too long
     */
    boolean chat(String text);

    /**
     * Asks all peers to stop the clock, for as long as given or as is left of this seat's {@link Rules#pauseLimit()}.
     *
     * @return false if the match is turn-based, already paused or not being played, this seat is absent, nothing is
     *     left, or this player is past four pauses at once and then two a second
     */
    boolean pause(Duration duration);

    /** Ends this player's own pause early. */
    void resume();

    /** Returns whether a pause has stopped the clock. */
    boolean isPaused();

    /** Returns a live view of a seat, this peer's own included. */
    SeatStatus status(int seat);

    /** Returns a live view of this peer's counters. */
    MatchStats stats();

    /** Returns how the match ended, or nothing while it is open. */
    Optional<Outcome> outcome();

    /**
     * Returns the newest checkpoint, or the settled state if that is over two seconds old, to be continued another day. It
     * works after the match has been left or lost, too. After the game has failed, it returns only a checkpoint.
     *
     * @return nothing if this peer has no seat or state, or the game has ended
     * @throws LightconeException if the game's {@link Game#save} throws
     */
    default Optional<SavedMatch> save() {
        return Optional.empty();
    }

    /**
     * Returns the next match of those who finished this one, in its lobby, with the same seats, rules and links. Call it
     * as soon as this one has ended, and poll that one from then on: the others wait only for their
     * {@link Options#lobbyTimeout()}. If the host has gone, the lowest seat is the host.
     *
     * @return nothing unless this match has finished {@linkplain Options#withRematch with that option}, and is still to be closed
     */
    default Optional<Match<G>> rematch() {
        return Optional.empty();
    }

    /**
     * Gives the lowest free seat to a bot, as a further peer with a game of its own, which this one polls and closes. If
     * it gets no seat, the listener is warned.
     *
     * @return false unless this peer is the lobby's host or is playing, runs fewer bots than there are other seats, and
     *     its network can carry another peer
     */
    default boolean addBot(Profile profile, Bot<G> bot) {
        return false;
    }

    /**
     * Leaves, telling the others so that they wait for no timeout, frees the port, and waits until the replay is
     * written. A match that has ended has done all that, unless it is kept for a {@link #rematch}.
     */
    @Override
    void close();
}
