package dev.lightcone.dishonest;

import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.samples.misbehave.Draft;

/** One way in which an {@link Insider} abuses the vote. Whatever it doesn't touch is left to the honest peer inside. */
interface Lie {
    /** Makes something up. Called at random moments. */
    default void tell(Insider me) {}

    /** Returns whether a message of the honest peer inside should go out as it is. */
    default boolean lets(Insider me, Remote to, Message message) {
        return true;
    }

    /** Hears a short reliable message, perhaps more than once. */
    default void onHeard(Insider me, Remote from, Message message) {}

    /** May change a packet on its way out. */
    default void onSend(Insider me, Remote to, Draft packet) {}
}
