package dev.lightcone.internal.peer;

import dev.lightcone.internal.codecs.wire.HelloDecoder;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.feed.Audience;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.lobby.Sheet;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.wire.Message;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** What a peer does beside its lobby and its session, for as long as it lives: it keeps its way to the match, and an audience. */
interface Role {
    Audience audience();

    /** Returns the match's referee, if it is known to have one. */
    @Nullable
    PeerKey referee();

    /** Returns the outcome if the way to the match is lost. */
    @Nullable
    Ending poll(@Nullable Session<?> session);

    /** Returns whether the game may be created now, which can keep this peer silent for long. */
    default boolean mayLoad(Sheet drawn) {
        return true;
    }

    /** Takes a frame that the session doesn't, and returns false if it is for the lobby. */
    boolean onPacket(Remote from, int templateId, DirectBuffer packet);

    /** The same, for a reliable message, before the session sees it. */
    boolean onMessage(Remote from, Message message);

    void onSpectator(Remote from, HelloDecoder hello);

    /** Returns whether a link is still wanted, though its peer has no seat. */
    boolean keeps(Remote remote);
}
