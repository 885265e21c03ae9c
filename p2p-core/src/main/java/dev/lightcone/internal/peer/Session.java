package dev.lightcone.internal.peer;

import dev.lightcone.Game;
import dev.lightcone.SavedMatch;
import dev.lightcone.Setup;
import dev.lightcone.internal.codecs.wire.HelloDecoder;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.feed.Feed;
import dev.lightcone.internal.lobby.Door;
import dev.lightcone.internal.lobby.Sheet;
import dev.lightcone.internal.play.LocalState;
import dev.lightcone.internal.play.Presentation;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Self;
import dev.lightcone.internal.wire.Message;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A match whose seed is drawn, as one peer takes part in it: in a mesh, before a referee, or as a spectator. The
 * {@link Lifecycle} runs its duty cycle, and the API's views read it.
 */
interface Session<G extends Game> {
    Sheet sheet();

    Setup setup();

    Roster roster();

    Self self();

    LocalState<G> local();

    Presentation<G> presentation();

    Playing playing();

    SeatFigures figures();

    /** Returns what this peer can pass on to spectators; null if the rules allow none, and it follows no feed itself. */
    @Nullable
    Feed feed();

    /** Creates the world of a resumed match, unless that has been done. */
    void offer(byte[] savedState);

    /** Returns whether the lobby is over for this peer. */
    boolean isUnderWay();

    /** Returns whether there is a world, and the links are measured well enough to choose the first input delay. */
    boolean isLoaded();

    /** Has the clock started. Only the lobby's host is asked to, once all have loaded. */
    void start();

    /** Moves the clock, and does the upkeep if that is due. */
    void tend();

    /** Steps and sends. */
    int play();

    /** Runs the prediction on, once the packets have left: the others shouldn't wait for a correction. */
    int predict();

    /** Returns the outcome, once there is one. */
    @Nullable
    Ending ending();

    /** Called once with that outcome, a moment before the peer goes. */
    default void onEnding(Ending ending) {}

    /** Takes a packet that no lobby knows, and returns false if this kind of session doesn't either. */
    boolean onPacket(Remote from, int templateId, UnsafeBuffer packet);

    void onMessage(Remote from, Message message);

    /** Answers a player who knocks while the match is under way. */
    void onHello(Remote from, HelloDecoder hello, Door door);

    void onGoodbye(Remote from, boolean hasFinished);

    /** Sends a frame, with whatever else the peer should have before this one goes. */
    void sendLast(Remote to, Message goodbye);

    /** Returns the peers that get this player's chat lines. */
    List<Remote> listeners();

    /** Returns the seat that spoke a chat line, or -1 if the sender has no say. */
    int speaker(Remote from, int claimedSeat);

    /** Returns the present seats that a rematch shouldn't wait for. */
    long gone();

    @Nullable
    SavedMatch save();

    /** Returns the outcome of closing the match now. */
    Ending leave();

    /** Closes the replay, and returns the outcome with all that the session knows of it. */
    Ending close(Ending outcome);
}
