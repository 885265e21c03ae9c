package dev.lightcone.internal.lobby;

import dev.lightcone.internal.codecs.wire.GatherDecoder;
import dev.lightcone.internal.remote.Remote;

/** Gives the lobby that a peer is in now. Before a first match that is always the same; a party may change it. */
@FunctionalInterface
public interface Lobbies {
    Gathering current();

    /** Called before each poll of the lobby, until the match is under way. */
    default void poll() {}

    /** Returns whether the link is still wanted, though its peer isn't in the lobby. */
    default boolean expects(Remote remote) {
        return false;
    }

    default void onGather(Remote from, GatherDecoder gather, boolean isUnderWay) {}

    /** Returns whether the goodbye is for the current lobby to hear. */
    default boolean onGoodbye(Remote from, boolean hasFinished) {
        return true;
    }
}
